"""Agents for the courses of BTH and UIC."""

import csv
import json

import pytest

from tests.arena.guests import faults, play, write
from tests.support import fogwalk, need

# A pit lies east of the start and the wumpus beyond it. The gold is at the end of the row.
ROW = "NEW 4\nW 3 1\nG 4 1\nP 2 1\nEND\n"


@pytest.fixture(autouse=True)
def java():
    need("javac")


def bth_agent(folder, body, more=None):
    code = f"""
        package wumpusworld;
        public class MyAgent implements Agent {{
            static int games;
            World w;
            public MyAgent(World world) {{ w = world; games++; }}
            public void doAction() {{ {body} }}
            static String state(World w) {{
                int x = w.getPlayerX(), y = w.getPlayerY();
                return x + " " + y + " " + w.getDirection() + " " + w.getScore() + " " + w.isInPit()
                    + w.hasArrow() + w.wumpusAlive() + w.hasGold() + w.gameOver()
                    + w.hasStench(2, 1) + w.hasWumpus(x, y)
                    + (w.gameOver() ? "" : "" + w.hasBreeze(x, y) + w.hasGlitter(x, y) + w.hasPit(x, y));
            }}
        }}
    """
    return write(folder / "src" / "wumpusworld", {"MyAgent.java": code, **(more or {})})


def test_the_real_game_and_a_world_of_the_agents_own_agree(tmp_path):
    """One call makes all the actions, at random, in both worlds."""
    body = """
        World own = new World(4);
        own.addWumpus(3, 1); own.addGold(4, 1); own.addPit(2, 1);
        while (!w.gameOver()) {
            int pick = (int) (Math.random() * 11);
            String action = "mmmmlrcgscx".substring(pick, pick + 1);
            if (own.doAction(action) != w.doAction(action) || !state(own).equals(state(w))) {
                if (!w.gameOver() || own.gameOver())
                    System.out.println(action + ": " + state(own) + " / " + state(w));
            }
        }
    """
    records, printed = play("bth", bth_agent(tmp_path, body), "bth", *[ROW] * 40)
    assert printed == ""
    assert {"won", "died"} <= {record.outcome for record in records}
    assert set(faults(records)) == {None}


def test_a_clone_hides_what_was_not_visited_and_statics_survive(tmp_path):
    body = """
        World clone = w.cloneWorld();
        for (int step = 0; step < 3; step++) clone.doAction("m");
        System.out.println(games + " " + clone.getScore() + " "
            + clone.hasGlitter(4, 1) + " " + clone.hasBreeze(1, 1));
        for (char action : "smcmmg".toCharArray()) w.doAction("" + action);
        System.out.println(w.getScore() + " " + w.hasGold());
        while (true) w.doAction("l");
    """
    records, printed = play("bth", bth_agent(tmp_path, body), "bth", ROW, ROW)
    assert printed.splitlines() == ["1 -3 false true", "-16 true", "2 -3 false true", "-16 true"]
    assert [record.score for record in records] == [-16, -16]


def test_an_agent_that_needs_its_own_engine_is_told_so(tmp_path):
    engine = {
        "World.java": "package wumpusworld; public class World { void peek() {} }",
        "Agent.java": "package wumpusworld; public interface Agent { void doAction(); }",
    }
    bot = bth_agent(tmp_path, "", engine) / "MyAgent.java"
    bot.write_text("package wumpusworld; class MyAgent { MyAgent(World w) { w.peek(); } }")
    (record,), _ = play("bth", tmp_path, "bth", ROW)
    assert record.fault.detail.startswith("this agent needs its own edits to the course's engine")
    assert "peek" in record.fault.detail
    bot.write_text("package wumpusworld; class MyAgent { MyAgent(World w) { w.typo(); } }")
    assert "own edits" not in play("bth", tmp_path, "bth", ROW)[0][0].fault.detail


def test_a_uic_agent_is_told_what_the_real_engine_told_it(tmp_path, corpus):
    traces = [json.loads(line) for line in (corpus / "uic" / "traces.jsonl").read_text().splitlines()[:30]]
    numbers = {"forward": 1, "right": 2, "left": 3, "grab": 4, "shoot": 5, "no-op": 6}
    plan = "".join(str(numbers[action]) for trace in traces for action in trace["actions"])
    code = f"""
        class AgentFunction {{
            static int step;
            public int process(TransferPercept p) {{
                System.out.println((p.getStench() ? "s" : "") + (p.getBreeze() ? "b" : "")
                    + (p.getGlitter() ? "g" : "") + (p.getBump() ? "b" : "") + (p.getScream() ? "s" : ""));
                return "{plan}".charAt(step++) - '0';
            }}
        }}
    """
    records, printed = play(
        "uic", write(tmp_path, {"AgentFunction.java": code}), "uic", *(t["world"] for t in traces)
    )
    assert [record.score for record in records] == [trace["score"] for trace in traces]
    told = ["".join(name[0] for name in percept) for trace in traces for percept in trace["percepts"]]
    assert printed.splitlines() == told


@pytest.mark.parametrize("course", ["bth", "uic"])
def test_grade_finds_such_an_agent_by_itself(tmp_path, course):
    fogwalk("starter", course, "--out", tmp_path / "class" / "ada")
    fogwalk("grade", "class", "--rules", course, "--games", 5, "--out", "out", cwd=tmp_path)
    marks = (tmp_path / "out" / "grades.csv").read_text("utf-8-sig")
    assert next(csv.DictReader(marks.splitlines()))["faults"] == "0"
