"""What a release promises. Lines and samples here are only ever added, never changed."""

import csv
import json
import shutil

import gymnasium
import pytest

import fogwalk as library
from fogwalk import rl  # noqa: F401 (registers the environments)
from fogwalk.catalog import find_rules
from fogwalk.core.deal import Deals
from fogwalk.core.seeds import derive
from tests.promises.surface import SAMPLES, pinned, surface
from tests.support import fogwalk, json_lines

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


def test_nothing_public_is_gone_and_nothing_new_is_unpinned():
    now = surface()
    assert pinned() - now == set(), "programs that use these would break"
    assert now - pinned() == set(), "if these are meant to last: python -m tests.promises.surface"


def test_the_environments_keep_their_names():
    assert {f"fogwalk/{name}-v0" for name in ("Wumpus", "Robot", "Maze")} <= set(gymnasium.registry)


@pytest.mark.parametrize("name", EXPECTED["worlds"])
def test_a_stored_world_opens_whole(name):
    rules, described = EXPECTED["worlds"][name]
    now = json.loads(json.dumps(find_rules(rules).describe(library.read_world(rules, SAMPLES / name))))
    assert described.items() <= now.items()


def test_stored_records_replay_to_the_same_results():
    lines = json_lines("replay", SAMPLES / "records.jsonl")
    assert all(then.items() <= now.items() for then, now in zip(EXPECTED["records"], lines, strict=True))


@pytest.mark.parametrize("name", EXPECTED["seeds"])
def test_a_seed_gives_the_worlds_that_it_always_gave(name):
    rules = find_rules(name)
    assert derive(*(rules.write(deal.world_under(rules)) for deal in Deals(7, 20))) == EXPECTED["seeds"][name]


def test_a_stored_robot_log_resumes_and_replays(tmp_path):
    log = shutil.copy(SAMPLES / "robot-log.jsonl", tmp_path)
    (advice,) = json_lines("advise", "--resume", log, input="again\n")
    assert EXPECTED["advice"].items() <= advice.items()
    assert json_lines("replay", log)[0]["outcome"] == "unfinished"


def test_stored_grading_results_are_taken_up_without_playing_again(tmp_path):
    shutil.copytree(SAMPLES / "grading", tmp_path, dirs_exist_ok=True)
    printed = fogwalk("grade", "class", "--rules", "uci", "--games", 5, "--out", "out", cwd=tmp_path).stdout
    assert "Played 0 new games" in printed
    with (tmp_path / "out" / "grades.csv").open(newline="") as file:
        assert EXPECTED["grades"].items() <= next(csv.DictReader(file)).items()
