from tests.arena.guests import faults, play, write
from tests.support import need

BRAIN = """
    package bots.Test;
    import amazebot2016.*;
    import amazebot2016.utils.Compass;
    import static amazebot2016.BrainInterface.MAZE_SIZE;

    public class Brain extends BotBrain {
        static int games;
        public String getName() { return "test"; }
        public void run() {
            getGoalCorner().x++;
            println(++games + " " + MAZE_SIZE + " " + GOAL_SIZE + " " + Say.at(getGoalCorner()));
            System.out.println(Say.at(getStartPosition()) + " " + look("North") + " " + move(Compass.SOUTH));
            println(Say.at(getPosition()) + " " + getEnergy());
            if (games == 3) while (true) try { move("East"); } catch (Throwable error) {}
            if (getStartPosition().x == 1) throw new IllegalStateException("lost");
            if (games == 2) return;
            while (true) try { move(Compass.SOUTH.getLeft()); } catch (Exception error) {}
        }
    }
"""
SAY = 'package bots.Test; class Say { static String at(java.awt.Point p) { return p.x + "," + p.y; } }'
MAZE = """
    fogwalk maze 1
    S.#..
    ...GG
    ..#GG
    .....
    .....
"""


def test_a_bot_drives_until_it_is_unwound_returns_or_crashes(tmp_path):
    need("javac")
    write(tmp_path, {"Brain.java": BRAIN, "Say.java": SAY})
    records, printed = play("amazebot", tmp_path, "amazebot", *[MAZE] * 4, MAZE.replace("S.", ".S"))
    assert printed.splitlines()[:3] == ["1 5 2 3,1", "0,0 false true", "0,1 9987"]
    assert records[0].actions == ("look north", "south", "position", "east", "east", "east")
    assert [record.outcome for record in records] == ["won", "exhausted", "won", "won", "fault"]
    assert [line[0] for line in printed.splitlines()[::3]] == list(
        "12312"
    )  # one that will not stop is restarted
    assert faults(records)[-1] == "crashed"
    assert records[-1].fault.detail == "Brain.java, line 15: java.lang.IllegalStateException: lost"


def test_a_bot_needs_no_package_and_one_import(tmp_path):
    need("javac")
    brain = """
        import amazebot2016.*;
        public class Brain extends BotBrain {
            public void run() { move(Compass.SOUTH); while (true) move(Compass.EAST); }
        }
    """
    (record,), _ = play("amazebot", write(tmp_path, {"Brain.java": brain}), "amazebot", MAZE)
    assert record.outcome == "won"


def test_a_bot_for_an_older_contest_gets_one_sentence(tmp_path):
    need("javac")
    write(tmp_path, {"Brain.java": "import amazebot2011.*;\npublic class Brain {}"})
    (record,), _ = play("amazebot", tmp_path, "amazebot", MAZE)
    assert (
        record.fault.detail
        == "this bot is for the AMazeBot contest of 2011, and fogwalk has only the 2016 interface"
    )
