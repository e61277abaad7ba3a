import json
import subprocess
from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import from_json
from fogwalk.core.files.text import Source
from fogwalk.core.grid import EAST, NORTH, Size
from fogwalk.core.record import Record
from fogwalk.robot.advisor import Advisor, Impossible
from fogwalk.robot.log import new_log, read_log, to_text
from fogwalk.robot.steering import best_route, steer
from fogwalk.robot.words import parse_reading
from fogwalk.wumpus.rules.robot import ROBOT
from fogwalk.wumpus.rules.world import Board
from tests.robot.rigs import by_hand
from tests.support import COMMAND, fogwalk, json_lines
from tests.wumpus.oracle import board_of, known


def told(*lines, facing=None, size=None):
    advisor = Advisor(ROBOT.with_options(size=size), facing)
    for line in lines:
        advisor.tell(str(line))
    return advisor


def percepts(record):
    return [game.percept for game in record.replay()]


@pytest.mark.parametrize(
    "line", ["3", " 3\r", "3.0", "Breeze Stench", "stench, breeze", "breeze+stench", "b and s"]
)
def test_a_reading_is_a_number_or_words(line):
    assert parse_reading(line).number == 3


@pytest.mark.parametrize(
    "line", ["", "16", "-1", "1 2", "1.5", "no breeze", "nothing gold", "brezze", "²", "0" * 2000]
)
def test_anything_else_is_refused(line):
    with pytest.raises(InputError):
        parse_reading(line)


def test_it_says_what_to_do_and_why():
    answer = told(0, "breeze", facing=EAST).answer()
    assert answer["actions"] == ["back", "turn left", "forward"]
    assert answer["why"] == "(1,2) is safe: no breeze or stench at (1,1)."


def test_a_route_with_one_turn_is_chosen_over_a_staircase():
    knowledge = known(
        "robot", ". . . G / . . . . / . . . . / . . . .", "east east north west west north east east"
    )
    assert steer(best_route(knowledge, [(0, 0)], EAST), EAST)[0] == [
        "back",
        "back",
        "turn right",
        "forward",
        "forward",
    ]
    assert steer(best_route(knowledge, [(0, 0)], NORTH), NORTH)[0] == [
        "back",
        "back",
        "turn left",
        "forward",
        "forward",
    ]


def test_by_compass_the_shortest_route_with_the_fewest_corners_is_chosen():
    knowledge = known("robot", ". . G / . . . / . . .", "north north east south west south")
    assert best_route(knowledge, [(2, 2)], None) == ("north", "north", "east", "east")


def test_a_mistyped_command_and_gold_on_the_start_are_explained():
    with pytest.raises(InputError, match='Did you mean "undo"'):
        told(0, "udno")
    with pytest.raises(Impossible, match="the start cell is empty"):
        told("gold")


def test_no_risk_is_offered_that_could_not_lead_to_the_gold():
    advisor, _ = by_hand(board_of("robot", ". P . P / . . W . / . . . . / . . P G"), None, "home")
    choice = advisor.turns[-2]
    assert (3, 3) in choice.knowledge.frontier  # a corner, with no glitter beside it
    assert [risk.cell for risk in choice.advice.risks] == [(3, 1)]


def test_where_the_folder_cannot_be_written_in_the_log_goes_to_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path))
    assert new_log(tmp_path / "gone") == tmp_path / "robot" / "robot-run-1.jsonl"


def test_a_false_reading_names_those_that_it_conflicts_with_and_changes_nothing():
    advisor = told(0, 0, 0, facing=EAST)
    before = to_text(advisor)
    with pytest.raises(Impossible, match=r"conflicts with reading 3 \(0 at \(3,1\)\)") as refusal:
        advisor.tell("gold")
    assert refusal.value.conflicts == [3]
    assert to_text(advisor) == before


def test_the_gold_must_be_somewhere():
    with pytest.raises(Impossible, match="no cell is left for the gold") as refusal:
        told(0, 0, size="2x2")
    assert refusal.value.conflicts == [1]


def small_boards():
    size = Size(3, 2)
    for things in product(".PWG", repeat=5):
        if things.count("G") == 1 and things.count("W") <= 1:
            where = dict(zip(things, size.cells()[1:], strict=True))
            pits = frozenset(
                cell for cell, thing in zip(size.cells()[1:], things, strict=True) if thing == "P"
            )
            yield Board(size, pits, where.get("W"), where["G"])


def test_it_takes_exactly_the_readings_that_some_board_gives():
    def explore(advisor, boards):
        if (expects := advisor.now.advice.expects) != "reading":
            return explore(told(*said(advisor), "risk", size="3x2"), boards) if expects == "choice" else 1
        fitting = {}
        for board in boards:
            game = Record(ROBOT, board, advisor.now.done + advisor.now.advice.actions).final()
            fitting.setdefault("died" if game.outcome else str(game.percept.number), []).append(board)
        runs = 0
        for line in [*map(str, range(16)), "died"]:
            try:
                advisor.tell(line)
            except InputError:
                assert line not in fitting, said(advisor)
            else:
                assert line in fitting, said(advisor)
                runs += explore(advisor, fitting[line])
                advisor.tell("undo")
        return runs

    def said(advisor):
        return [turn.said for turn in advisor.turns[1:]]

    assert explore(told(size="3x2"), list(small_boards())) > 50


def test_with_no_safe_move_the_choice_is_the_users():
    answer = told(0, 1, 1).answer()
    assert (answer["expects"], answer["actions"][-1]) == ("choice", "stop")
    assert [risk["cell"] for risk in answer["risks"]] == [(1, 3), (3, 1), (2, 2)]
    assert answer["risks"][0]["death"] == pytest.approx(0.25, abs=0.01)
    assert told(0, 1, 1, "home").answer()["actions"] == answer["actions"]
    assert told(0, 1, 1, "risk").answer()["why"].startswith("Risking (1,3)")
    with pytest.raises(InputError, match='say "home" or "risk"'):
        told(0, 1, 1, 0)


@pytest.mark.parametrize(
    ("facing", "choice", "size"), [(None, "home", "4x4"), (EAST, "home", "4x4"), (NORTH, "risk", "5x5")]
)
def test_whole_runs_and_their_logs(facing, choice, size):
    outcomes = set()
    for seed in range(60):
        board = ROBOT.with_options(size=size).generate(Random(seed))
        advisor, referee = by_hand(board, facing, choice)
        real, log = referee.record(), from_json(json.loads(to_text(advisor)), find_rules)
        assert (log.actions, log.result) == (real.actions, real.result)
        assert percepts(log)[:-1] == percepts(real)[:-1]
        assert read_log(Source(to_text(advisor))).answer() == advisor.answer()
        assert real.outcome == "won" or play("robot", "safe", world=board).outcome != "won"
        outcomes.add(real.outcome)
    assert outcomes >= {"won", "died"} if choice == "risk" else outcomes == {"won", "left"}


SAYINGS = st.sampled_from([*map(str, range(9)), "0", "0", "home", "risk", "died", "undo", "again"])


@settings(max_examples=80)
@given(st.lists(SAYINGS | st.text(max_size=8), max_size=25), st.sampled_from([None, EAST]))
def test_whatever_is_said_the_log_replays_and_resumes(lines, facing):
    advisor = told(facing=facing)
    for line in lines:
        with suppress(InputError):
            advisor.tell(line)
        advisor.picture()
    from_json(json.loads(text := to_text(advisor)), find_rules)
    assert to_text(read_log(Source(text))) == text


JSON = st.recursive(
    st.none() | st.integers() | st.floats() | SAYINGS | st.sampled_from(ROBOT.actions), st.lists, max_leaves=4
)


@settings(max_examples=200)
@given(
    st.sampled_from(["version", "size", "facing", "turns", "link", "said", "actions"]),
    st.integers(0, 2),
    JSON,
)
def test_a_damaged_log_is_refused_or_still_sound(key, turn, value):
    data = json.loads(to_text(told(0, 1, 4)))
    (data["advisor"]["turns"][turn] if key in ("said", "actions") else data["advisor"])[key] = value
    try:
        advisor = read_log(Source(json.dumps(data)))
    except InputError:
        return
    assert from_json(json.loads(to_text(advisor)), find_rules).outcome != "died"


def test_a_log_is_followed_where_this_version_would_have_gone_another_way():
    data = json.loads(to_text(told(0, facing=EAST)))
    data["advisor"]["turns"][0]["actions"] = ["north"]
    assert read_log(Source(json.dumps(data))).destination() == "(1,2), facing north"
    data["advisor"]["turns"][0]["actions"] = ["north", "north"]
    with pytest.raises(InputError, match="turn 1"):
        read_log(Source(json.dumps(data)))


def test_killed_after_every_answer_it_loses_no_reading(tmp_path):
    advisor, _ = by_hand(board_of("robot", ". . . . / . . . . / W G . . / . . . ."), None)
    for number, turn in enumerate(advisor.turns[1:], 1):
        command = [*COMMAND, "advise", "--json", "--resume", tmp_path / "run.jsonl"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            print(turn.said, file=process.stdin, flush=True)
            answer = json.loads(process.stdout.readline())
            process.kill()
        assert (answer["readings"], tuple(answer["actions"])) == (number, turn.advice.actions)
    assert json_lines("replay", tmp_path / "run.jsonl")[0]["outcome"] == "won"


def test_each_line_gets_one_line_back(tmp_path):
    lines = json_lines("advise", input="\ufeff0\r\n8\n\n" + "x" * 5000 + "\nundo\nundo\n", cwd=tmp_path)
    assert ["error" in line for line in lines] == [False, True, True, True, False, True]
    assert lines[1]["conflicts"] == [1]


def test_a_person_sees_the_map_and_no_earlier_log_is_overwritten(tmp_path):
    for _ in range(2):
        shown = fogwalk("advise", "--facing", "East", input="nothing\nbreeze\n", cwd=tmp_path).stdout
    assert "54%" in shown and "Do: back, turn left, forward" in shown
    assert sorted(path.name for path in tmp_path.iterdir()) == ["robot-run-1.jsonl", "robot-run-2.jsonl"]
    done = fogwalk("advise", "--resume", "robot-run-1.jsonl", "--size", "5x5", status=2, cwd=tmp_path)
    assert "began with --size 4x4" in done.stderr


def test_resuming_an_empty_log_says_that_it_is_empty(tmp_path):
    (path := tmp_path / "run.jsonl").touch()
    assert "run.jsonl is empty" in fogwalk("advise", "--resume", path, input="0\n").stderr
    assert path.read_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("my notes", "not a log"), (to_text(told(0)) * 2, "several games")],
    ids=["notes", "two logs"],
)
def test_a_file_that_is_no_log_is_left_alone(tmp_path, text, cause):
    (path := tmp_path / "notes.txt").write_text(text)
    assert cause in fogwalk("advise", "--resume", path, input="0\n", status=2).stderr
    assert path.read_text() == text
