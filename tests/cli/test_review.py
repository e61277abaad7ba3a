import json

import pytest
from pytest import approx

from fogwalk import play
from fogwalk.core.files.record_file import to_line
from tests.support import fogwalk, json_lines

WORLD = "3\t3\n2\t2\n1\t1\n1\n2\t0\n"  # as UCI writes it: the size, the wumpus, the gold, and one pit


@pytest.fixture
def records(tmp_path):
    games = [("classic", ["forward", "forward"]), ("uci", ["left", "climb"])]
    lines = (json.dumps({"rules": rules, "world": WORLD, "actions": actions}) for rules, actions in games)
    (tmp_path / "games.jsonl").write_text("\n".join(lines))
    return tmp_path / "games.jsonl"


def test_json_has_a_regret_for_each_action(records):
    exact, estimated = json_lines("review", records)
    assert (exact["score"], exact["exact"], estimated["exact"]) == (-1002, True, False)
    assert exact["adjusted"] == approx(434.566246 - sum(exact["regrets"]), abs=1e-6)
    assert exact["moves"][1]["route"] == [[2, 1], [1, 1], [1, 2]]
    assert len(estimated["regrets"]) == 2


def test_many_games_are_listed_and_one_is_gone_through(records):
    assert fogwalk("review", records).stdout.count("(1 blunder)") == 2
    text = " ".join(fogwalk("review", records, "--game", 2).stdout.split())
    assert "It was too soon to leave. Better to go to (1,2), which is safe" in text
    assert "These values are estimates" in text
    assert "there is no game 3" in fogwalk("review", records, "--game", 3, status=2).stderr


def test_a_maze_game_shows_where_the_energy_went(tmp_path):
    (tmp_path / "maze.jsonl").write_text(to_line(play("amazebot", "wall-follower")))
    (line,) = json_lines("review", tmp_path / "maze.jsonl")
    assert "spent" in line
    assert "energy" in fogwalk("review", tmp_path / "maze.jsonl").stdout


@pytest.mark.parametrize(("rules", "said"), [("classic", "slips cost 2"), ("uci", "slips cost at most")])
def test_small_slips_are_added_up_only_where_they_are_exact(tmp_path, rules, said):
    game = {"rules": rules, "world": WORLD, "actions": ["grab"] * 24}
    (tmp_path / "game.jsonl").write_text(json.dumps(game))
    assert said in fogwalk("review", tmp_path / "game.jsonl").stdout
