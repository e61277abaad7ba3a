import json
from dataclasses import replace

import pytest

from fogwalk import InputError, read_world
from fogwalk.arena.foreign import open_foreign
from fogwalk.arena.foreign.machine import python2
from fogwalk.arena.isolation import Limits
from fogwalk.catalog import find_rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from tests.arena.guests import BREEZY, FETCH, QUIET, faults, play, uci_agent, write
from tests.support import lacking, need

PIT_AHEAD = "4 4\n3 3\n2 2\n1\n1 0\n"
SMELLY = "4 4\n0 1\n2 2\n0\n"

# Each fetches the gold from QUIET, fails on a breeze, and asks for input on a stench.
UCI = {
    "python": {
        "MyAI.py": """
            from Agent import Agent
            from plans import PLAN
            class MyAI(Agent):
                def __init__(self): self.plan = iter(PLAN.split()); print("new")
                def getAction(self, stench, breeze, glitter, bump, scream):
                    if stench: input()
                    assert not breeze
                    return Agent.Action[next(self.plan)]
        """,
        "plans.py": "PLAN = 'FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB'",
    },
    "g++": {
        "MyAI.hpp": """
            #include "Agent.hpp"
            struct MyAI : Agent { MyAI(); int step = 0; Action getAction(bool, bool, bool, bool, bool); };
        """,
        "MyAI.cpp": """
            #include "MyAI.hpp"
            #include <cstdio>
            int early = puts("forward");
            MyAI::MyAI() { puts("new"); }
            Agent::Action MyAI::getAction(bool stench, bool breeze, bool, bool, bool) {
                if (stench) while (getchar() != 'q');
                if (breeze) *(volatile int *)0 = 1;
                Action plan[] = {FORWARD, GRAB, TURN_LEFT, TURN_LEFT, FORWARD, CLIMB};
                return plan[step++];
            }
        """,
    },
    "javac": {
        "MyAI.java": """
            // Café
            public class MyAI extends Agent {
                int step;
                public MyAI() { System.out.println("new"); }
                public Action getAction(boolean stench, boolean breeze, boolean g, boolean b, boolean s) {
                    if (stench) new java.util.Scanner(System.in).next();
                    if (breeze) throw new IllegalStateException();
                    return Action.valueOf(Plans.PLAN.split(" ")[step++]);
                }
            }
        """,
        "Plans.java": "class Plans { static String PLAN ="
        ' "FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB"; }',
    },
}


@pytest.mark.parametrize("tool", UCI)
def test_a_uci_agent_plays_and_fails_at_its_own_line(tmp_path, tool):
    if tool != "python":
        need(tool)
    main = next(path for path in write(tmp_path, UCI[tool]).glob("MyAI.*") if path.suffix != ".hpp")
    as_on_windows = "utf-8-sig" if tool == "python" else "utf-16"
    main.write_text(main.read_text("utf-8"), as_on_windows, newline="\r\n")
    records, printed = play("uci", tmp_path, "uci", QUIET, QUIET, BREEZY, SMELLY)
    assert records[0].actions == records[1].actions == FETCH
    assert faults(records) == [None, None, "crashed", "waited for the keyboard"]
    assert ", line 7: " in records[2].fault.detail
    assert ", line 6: " in records[3].fault.detail
    assert printed.count("new") == 4


@pytest.mark.parametrize(
    ("tool", "files", "message"),
    [
        ("sh", {"MyAI.py": "class MyAI:\npass"}, "MyAI.py, line 2: IndentationError"),
        ("sh", {"MyAI.py": "import nowhere"}, "MyAI.py, line 1: ModuleNotFoundError"),
        ("g++", {**UCI["g++"], "MyAI.cpp": "\nint x = nowhere;"}, "MyAI.cpp:1:9: error"),
        ("javac", {"MyAI.java": "class MyAI { int x = nowhere; }"}, "MyAI.java:1: error"),
    ],
)
def test_a_failed_build_shows_the_compilers_message(tmp_path, tool, files, message):
    need(tool)
    records, _ = play("uci", write(tmp_path, files), "uci", QUIET, QUIET)
    assert faults(records) == ["did not build"] * 2
    assert message in records[1].fault.detail


def test_a_build_is_kept_until_the_source_changes(tmp_path, monkeypatch):
    need("gcc")
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    code = 'int puts(const char *); int main() { puts("%s"); }'
    for folder, word, builds in (("a", "one", 1), ("b", "one", 1), ("b", "two", 2)):
        write(tmp_path / folder, {"main.c": code % word})
        assert play("mms", tmp_path / folder / "main.c", "micromouse", 0)[1] == f"{word}\n"
        assert len(list(tmp_path.glob("cache/builds/*/bot.*"))) == builds


@pytest.mark.parametrize("answer", ["None", "3", "'climb'"])
def test_an_answer_that_is_no_action_costs_a_point_as_in_the_course(tmp_path, answer):
    uci_agent(tmp_path, f"if not hasattr(self, 'asked'): self.asked = 1; return {answer}")
    (tolerated,), _ = play("uci", tmp_path, "uci", QUIET)
    assert (tolerated.score, tolerated.fault) == (-2, None)
    assert play("uci", tmp_path, "classic", QUIET)[0][0].fault[:2] == (
        "illegal action",
        f"it returned {answer}, which is no action",
    )


def test_state_carries_over_within_a_block_and_dice_repeat(tmp_path):
    uci_agent(
        tmp_path,
        "MyAI.n = getattr(MyAI, 'n', 0) + 1\n"
        "print(MyAI.n, random.random(), random.Random().random(), hash('a'))",
        "import random",
    )
    first, again, other = (play("uci", tmp_path, "uci", seed, 5)[1] for seed in (1, 1, 2))
    assert first == again != other
    assert [line.split()[0] for line in first.splitlines()] == ["1", "2"]


def test_an_agent_may_use_what_python_has_since_dropped(tmp_path):
    uci_agent(
        tmp_path, "time.clock(); random.sample({1, 2}, 1)", "import random; from collections import Mapping"
    )
    assert faults(play("uci", tmp_path, "uci", QUIET)[0]) == [None]


def test_dying_on_known_ground_leaves_the_next_game_alone(tmp_path):
    plan = ["FORWARD", "TURN_LEFT", "TURN_LEFT", "FORWARD", "TURN_LEFT", "CLIMB"]
    uci_agent(tmp_path, f"return Agent.Action[next(vars(self).setdefault('plan', iter({plan})))]")
    records, _ = play("uci", tmp_path, "uci", "4 4\n3 3\n2 2\n1\n0 0\n", QUIET)
    assert [(record.outcome, record.steps) for record in records] == [("died", 4), ("left", 6)]


@pytest.mark.parametrize("course", ["uci", "wsu"])
def test_an_agent_is_told_what_the_real_engine_told_it(tmp_path, corpus, course):
    traces = [json.loads(line) for line in (corpus / course / "traces.jsonl").read_text().splitlines()[::10]]
    spelling = {"forward": "FORWARD", "left": "TURN_LEFT", "right": "TURN_RIGHT"}
    plan = [spelling.get(action, action.upper()) for trace in traces for action in trace["actions"]]
    names = "stench", "breeze", "glitter", "bump", "scream"
    told = [[name in percept for name in names] for trace in traces for percept in trace["percepts"]]
    if course == "uci":
        check = f"assert [{', '.join(names)}] == next(TOLD); return Agent.Action[next(PLAN)]"
        uci_agent(tmp_path, check, f"PLAN, TOLD = iter({plan}), iter({told})")
    else:
        plan = [word.replace("_", "").replace("FORWARD", "GOFORWARD") for word in plan]
        code = f"""
            import Action
            PLAN, TOLD = iter({plan}), iter({told})
            class Agent:
                def Initialize(self): pass
                def GameOver(self, score): pass
                def Process(self, percept):
                    assert [getattr(percept, name) for name in {names}] == next(TOLD)
                    return getattr(Action, next(PLAN))
        """
        write(tmp_path, {"Agent.py": code})
    records, _ = play(course, tmp_path, course, *(trace["world"] for trace in traces))
    assert [record.score for record in records] == [trace["score"] for trace in traces]


# Each walks ahead on its first try, and climbs out on later ones.
WSU_FUNCTIONS = """
    import Action
    def PyAgent_Constructor():
        global tries
        tries = 0
        print("new")
    def PyAgent_Destructor(): print("gone")
    def PyAgent_Initialize():
        global tries
        tries += 1
    def PyAgent_Process(stench, breeze, glitter, bump, scream):
        assert str(breeze) == "1"
        return Action.GOFORWARD if tries == 1 else Action.CLIMB
    def PyAgent_GameOver(score): print(score)
"""
WSU = {
    "class": {
        "Agent.py": """
            import Action, Orientation
            class Agent:
                def __init__(self): self.tries = 0; print("new")
                def __del__(self): print("gone")
                def Initialize(self): self.tries += 1
                def Process(self, percept):
                    assert str(percept) == "[Stench=False,Breeze=True,Glitter=False,Bump=False,Scream=False]"
                    return Action.GOFORWARD if self.tries == 1 else Action.CLIMB
                def GameOver(self, score): print(score)
        """
    },
    "functions": {"PyAgent.py": WSU_FUNCTIONS},
    "python 2": {"PyAgent.py": WSU_FUNCTIONS.replace('\n        print("new")', '\n        print "new"')},
    "c++": {
        "Agent.h": """
            #include "Action.h"
            #include "Percept.h"
            #include "WorldState.h"
            struct Agent {
                Agent(); ~Agent(); void Initialize(); Action Process(Percept &); void GameOver(int);
                vector<Location> tries;
            };
        """,
        "Agent.cc": """
            #include <iostream>
            #include "Agent.h"
            Action choose(int tries);
            Agent::Agent() { cout << "new" << endl; }
            Agent::~Agent() { cout << "gone" << endl; }
            void Agent::Initialize() { tries.push_back(Location(1, 1)); }
            Action Agent::Process(Percept &percept) {
                return percept.Breeze ? choose(tries.size()) : SHOOT;
            }
            void Agent::GameOver(int score) { cout << score << endl; }
        """,
        "Search.cc": '#include "Action.h"\nAction choose(int n) { return n == 1 ? GOFORWARD : CLIMB; }',
    },
}


@pytest.mark.parametrize("form", WSU)
def test_a_wsu_agent_is_kept_for_the_tries_of_one_world(tmp_path, form):
    if form == "c++":
        need("g++")
    if form == "python 2" and not python2():
        lacking("python2")
    records, printed = play("wsu", write(tmp_path, WSU[form]), "wsu", *[PIT_AHEAD] * 6, tries=3)
    assert [record.score for record in records] == [-1001, -1, -1] * 2
    assert printed.split() == ["new", "-1001", "-1", "-1", "gone"] * 2


def test_failing_in_game_over_costs_no_game(tmp_path):
    write(tmp_path, {"PyAgent.py": WSU_FUNCTIONS.replace("print(score)", "1 / 0")})
    records, printed = play("wsu", tmp_path, "wsu", PIT_AHEAD, PIT_AHEAD)
    assert faults(records) == [None, None]
    assert "after the game: crashed: PyAgent.py, line 13: ZeroDivisionError" in printed


def test_what_cannot_be_run_is_bad_input_not_a_fault(tmp_path, monkeypatch):
    write(tmp_path, {**UCI["g++"], "notes.txt": "hello"})
    monkeypatch.setenv("PATH", str(tmp_path))
    for kind, what, rules, message in [
        ("uci", tmp_path / "nowhere", "uci", "no such file or folder"),
        ("uci", tmp_path / "notes.txt", "uci", "a uci: bot is MyAI.py"),
        ("uci", tmp_path, "uci", "needs a C.. compiler"),
        ("uci", tmp_path, "robot", "play uci or wsu or classic, not robot"),
        ("wsu", tmp_path, "wsu", "Looked for: Agent.py"),
        ("uci", "", "uci", "must be followed by the bot"),
        ("wsy", tmp_path, "uci", 'Did you mean "wsu"'),
        ("json", "nowhere --fast", "uci", "nowhere: no such program"),
        ("json", "python nowhere.py", "uci", "nowhere.py: no such file"),
        ("json", "python 'bot.py", "uci", "no closing quotation"),
        ("rpi", tmp_path / "notes.txt", "robot", "not executable"),
    ]:
        with pytest.raises(InputError, match=message):
            play(kind, what, rules, 0)


def test_python_2_may_show_in_a_helper_alone(tmp_path):
    if not python2():
        lacking("python2")
    files = {
        "PyAgent.py": WSU_FUNCTIONS.replace("import Action", "import Action, talk"),
        "talk.py": "print 'hi'",
    }
    assert faults(play("wsu", write(tmp_path, files), "wsu", PIT_AHEAD)[0]) == [None]


def test_an_agent_may_use_what_numpy_has_since_dropped(tmp_path):
    uci_agent(tmp_path, "assert np.zeros(1, dtype=np.int)[0] < np.Inf", "import numpy as np")
    assert faults(play("uci", tmp_path, "uci", QUIET)[0]) == [None]


def test_wsus_world_class_plays_as_the_real_game_does(tmp_path):
    """The agent acts at random, in the real game and in a copy of it, and checks that the two agree."""
    need("g++")
    header = """
        #include "WumpusWorld.h"
        struct Agent {
            WumpusWorld copy{3}; void Initialize(); Action Process(Percept &); void GameOver(int);
        };
    """
    code = """
        #include <cassert>
        #include <iostream>
        #include "Agent.h"
        void Agent::Initialize() {
            copy.currentState.wumpusLocation = Location(3, 1);
            copy.currentState.goldLocation = Location(1, 2);
            copy.currentState.pitLocations = {Location(3, 3)};
            copy.Initialize();
        }
        Action Agent::Process(Percept &real) {
            Percept &own = copy.GetPercept();
            assert(!copy.GameOver() && own.Stench == real.Stench && own.Breeze == real.Breeze);
            assert(own.Glitter == real.Glitter && own.Bump == real.Bump && own.Scream == real.Scream);
            Action action = Action(rand() % 2 ? 0 : rand() % 6);
            copy.ExecuteAction(action);
            return action;
        }
        void Agent::GameOver(int score) { assert(copy.GameOver() && copy.GetScore() == score); }
    """
    write(tmp_path, {"Agent.h": header, "Agent.cc": code})
    records, printed = play("wsu", tmp_path, "wsu", *["3 3\n2 0\n0 1\n1\n2 2\n"] * 300)
    assert {record.outcome for record in records} == {"won", "died", "left"}
    assert printed == ""


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"movement": {"wumpus_moves_every": 3}},
        {"movement": {"pit_kills": False}},
        {"sensors": {"corpse_smells": False, "bump": False}, "arrows": {"count": 3}},
        {"placement": {"golds": 5}, "ending": {"max_actions": 12}},
        {"sensors": {"corpse_smells": False}, "arrows": {"count": None}, "placement": {"wumpuses": 3}},
        {"sensors": {"corpse_smells": False, "scream": False}, "arrows": {"count": None}},
        {"placement": {"golds": 9}},
        {"placement": {"golds": 9}, "ending": {"won_by": "any gold"}},
        {"ending": {"min_score": -20}},
        {"ending": {"min_score": -100}, "arrows": {"count": None}, "scoring": {"shot": -33, "kill": -50}},
        {"ending": {"min_score": -15}, "arrows": {"count": None}, "scoring": {"action": 0, "turn": -1}},
        {"ending": {"min_score": -100}, "placement": {"golds": 9}, "scoring": {"pickup": -95}},
    ],
    ids=str,
)
def test_the_hosts_shortcuts_tell_an_agent_the_truth_under_any_rules(tmp_path, changes):
    classic = find_rules("classic").with_options(pits=0.05)
    rules = replace(
        classic, **{part: replace(getattr(classic, part), **new) for part, new in changes.items()}
    )
    body = """
        print(int(stench), int(breeze), int(glitter), int(bump), int(scream), sep="")
        return random.choice([*Agent.Action, Agent.Action.FORWARD])
    """
    records, printed = play("uci", uci_agent(tmp_path, body, "import random"), rules, *range(40))
    percepts = [game.percept[:5] for record in records for game in record.replay() if not game.outcome]
    assert printed.split() == ["".join(str(int(sense)) for sense in percept) for percept in percepts]


@pytest.mark.parametrize(
    ("changes", "world", "route"),
    [
        ({}, "4 4\n3 3\n2 2\n1\n0 0\n", "FORWARD TURN_LEFT TURN_LEFT FORWARD"),
        ({}, "4 4\n0 0\n2 2\n0\n", "FORWARD TURN_LEFT TURN_LEFT FORWARD"),
        ({"shot": -997}, "4 4\n3 3\n2 2\n0\n", "SHOOT TURN_LEFT TURN_LEFT TURN_LEFT"),
        ({"kill": -987}, "4 4\n3 0\n2 2\n0\n", "SHOOT TURN_LEFT TURN_LEFT TURN_LEFT"),
        ({"pickup": -997}, "4 4\n3 3\n1 0\n0\n", "FORWARD GRAB TURN_LEFT TURN_LEFT"),
    ],
)
def test_a_host_never_runs_past_the_end_of_a_game(tmp_path, changes, world, route):
    """It would have to be ended, and the agent would lose its globals and its place in `random`."""
    uci = find_rules("uci")
    rules = replace(uci, scoring=replace(uci.scoring, **changes))
    body = "step = next(steps); print(step); return Agent.Action[route[step % 4]]"
    agent = uci_agent(tmp_path, body, f"steps, route = iter(range(99)), {route.split()}")
    _, printed = play("uci", agent, rules, world, world)
    assert printed.split() == list("01234567")


def test_a_host_runs_ahead_only_where_the_next_percept_is_certain(tmp_path):
    route = "TURN_LEFT TURN_LEFT FORWARD TURN_LEFT TURN_LEFT FORWARD GRAB TURN_LEFT TURN_LEFT FORWARD CLIMB"
    agent = uci_agent(tmp_path, "return Agent.Action[next(route)]", f"route = iter({route.split()})")
    rules, ran_ahead = find_rules("uci"), ""
    with open_foreign("uci", str(agent), rules, Limits()) as entrant:
        loop = PlayLoop(rules, WorldSource(world=read_world(rules, QUIET)), [entrant])
        while loop.game.outcome is None:
            loop.turn()
            ran_ahead += "+" if entrant.make.runs_ahead else "."
    # It waits after the run's first action, a step into a wall, a step to a new cell and a climb.
    assert (loop.game.outcome, ran_ahead) == ("won", ".+.++.++++.")


def test_a_host_knows_that_a_wumpus_killed_on_the_start_begins_to_smell_there(tmp_path):
    route = "FORWARD TURN_LEFT TURN_LEFT SHOOT FORWARD CLIMB"
    body = "print(int(stench)); return Agent.Action[next(route)]"
    agent = uci_agent(tmp_path, body, f"route = iter({route.split()})")
    _, printed = play("uci", agent, "uci", "4 4\n0 0\n2 2\n0\n")
    assert "".join(printed.split()) == "011111"
