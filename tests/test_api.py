import pandas
import pytest

import fogwalk
from tests.support import json_lines

UNORDERED = """\
import fogwalk
class Unordered(fogwalk.Bot):
    def act(self, percept):
        return self.random.choice(list({"forward", "left", "right", "climb"}))
"""


class Fragile(fogwalk.Bot):
    def act(self, percept):
        return ["climb"][percept.breeze]


def test_many_games_are_the_rows_that_run_prints_and_pandas_takes(tmp_path):
    (tmp_path / "bot.py").write_text(UNORDERED)
    for bot in ("safe", str(tmp_path / "bot.py")):
        games = fogwalk.play_many("classic", bot, games=30, seed=4, size="3x3", jobs=1)
        assert games == json_lines(
            "run", "--rules", "classic", "--bot", bot, "--games", 30, "--seed", 4, "--size", 3
        )
    table = pandas.DataFrame(games)
    assert list(table.score) == [record.score for record in games.records]
    assert fogwalk.play("classic", "safe", seed=games[7]["seed"], size="3x3").world == games.records[7].world


def test_a_class_plays_many_games_and_its_fault_is_told_once(capsys):
    assert set(pandas.DataFrame(fogwalk.play_many("classic", Fragile)).outcome) == {"left", "fault"}
    assert capsys.readouterr().err.count("IndexError") == 1


def test_worlds_may_be_folders_texts_or_values(tmp_path):
    (tmp_path / "a.txt").write_text(". W\n. G\n")
    worlds = [tmp_path, "P G\n. P\n", fogwalk.read_world("classic", ". W\n. G\n")]
    assert [game["outcome"] for game in fogwalk.play_many("classic", "safe", worlds=worlds)] == [
        "won",
        "left",
        "won",
    ]
    assert len(fogwalk.play_many("classic", "safe", worlds=worlds[2], games=3)) == 3


@pytest.mark.parametrize("wrong", [{"games": 0}, {"games": "9"}, {"jobs": -1}, {"worlds": []}, {"sise": 3}])
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(fogwalk.InputError, match=next(iter(wrong))):
        fogwalk.play_many("classic", "safe", **wrong)


def test_records_are_saved_whole_or_not_at_all(tmp_path):
    games, path = fogwalk.play_many("classic", "safe", games=3, trace=True), tmp_path / "games.jsonl"
    fogwalk.save_records(path, games)
    with pytest.raises(fogwalk.InputError, match=r"such as games\.records"):
        fogwalk.save_records(path, games[:2])
    assert [record.notes for record in fogwalk.read_records(path)] == [
        record.notes for record in games.records
    ]
    fogwalk.save_records(path, games.records[1])
    assert list(fogwalk.read_records(path)) == games.records[1:2]
