"""What users stored under their own rules. Lines and samples here are only ever added, never changed."""

import json
import shutil
import tomllib

import pytest

import fogwalk as library
from tests.promises.surface import SAMPLES
from tests.support import json_lines

FOLDER = SAMPLES / "rule-files"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED["rules"])
def test_a_stored_rule_file_means_what_it_meant(name):
    (printed,) = json_lines("rules", FOLDER / f"{name}.toml")
    now = tomllib.loads(printed["file"])
    for section in ("board", "movement", "sensors", "arrows", "score", "ending"):
        assert EXPECTED["rules"][name][section].items() <= now[section].items()


@pytest.mark.parametrize("name", EXPECTED["worlds"])
def test_a_stored_world_keeps_its_wumpuses_start_and_seed(name):
    world = library.read_world(FOLDER / f"{name}.toml", FOLDER / f"{name}.txt")
    now = {"size": world.size, "start": world.start, "seed": world.seed}
    now |= {things: sorted(getattr(world, things)) for things in ("pits", "wumpuses", "golds")}
    assert json.loads(json.dumps(now)) == EXPECTED["worlds"][name]


@pytest.mark.parametrize("name", EXPECTED["worlds"])
def test_a_seed_gives_the_same_world_under_a_rule_file(name):
    rules = FOLDER / f"{name}.toml"
    assert library.play(rules, "random", seed=1).world == library.read_world(rules, FOLDER / f"{name}.txt")


@pytest.mark.parametrize("name", EXPECTED["records"])
def test_a_stored_record_replays_without_its_rule_file(name, tmp_path):
    shutil.copy(FOLDER / f"{name}.jsonl", tmp_path)
    lines = json_lines("replay", f"{name}.jsonl", cwd=tmp_path)
    assert all(
        then.items() <= now.items() for then, now in zip(EXPECTED["records"][name], lines, strict=True)
    )


@pytest.mark.filterwarnings("ignore:.*tells bots of")  # its world is small, and has fewer pits than the rules
def test_a_stored_record_keeps_the_notes_of_its_bot():
    (record,) = library.read_records(FOLDER / "notes.jsonl")
    first, second, *_ = record.notes
    assert len(record.notes) == len(record.actions)
    assert first.marks == {(0, 1): ("safe",), (1, 0): ("safe",)}
    assert second.marks == {(0, 1): ("safe",)}
    assert (second.text, list(second.route)) == ("Following the glitter", [(1, 0)])
    assert second.heat[2, 0] == pytest.approx(5 / 9)
