"""A world that is dropped on the editor, edited and downloaded is the same world. No browser is needed."""

import re
from base64 import b64decode, b64encode
from random import Random

import pytest

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.web.functions import call
from fogwalk.web.functions.offer import OFFER
from tests.web.driving import open_file, packed

# Each folder of real files, the rules of the page that they are dropped on, and their formats.
REAL = {
    "uci/worlds/*": ("uci", {"uci"}),
    "wsu/worlds/*": ("wsu", {"wsu"}),
    "robot/boards/*": ("robot", {"letters"}),
    "bth/*.txt": ("bth", {"bth"}),
    "hcmus/*": ("hcmus", {"hcmus"}),
    "amazebot/*/**/*.*": ("classic", {"amazebot"}),
    "micromouse/*/**/*.*": ("classic", {"micromouse", "maz", "num", "map"}),
    "movingai/*.map": ("classic", {"movingai"}),
}
UNFIT = "gas|the file is empty|the site takes"  # what the editor may refuse


def judged(rules, painting):
    return call("judge_world", {"rules": rules, **painting, "graded": False})


def painting_of(rules, world):
    return call("show_world", {"setup": {"rules": rules, "world": world}})["painting"]


def downloaded(rules, painting, format, folder):
    """The world in the downloaded files, as the commands would read it."""
    verdict = judged(rules, painting)
    assert format in verdict["formats"]
    request = {"setup": {"rules": rules, "world": verdict["world"]}, "format": format, "name": "saved"}
    files = call("write_world", request)
    (folder / "saved").write_bytes(b64decode(files["content"]))
    (folder / "saved.scen").unlink(missing_ok=True)
    for name, text in files["beside"].items():
        (folder / name).write_text(text)
    return OFFER.rules(rules).read(Source.open(folder / "saved"))


@pytest.mark.parametrize("pattern", REAL)
def test_every_real_world_that_fits_comes_back_equal(corpus, tmp_path, pattern):
    page_rules, formats = REAL[pattern]
    found, refusals = set(), []
    paths = sorted(path for path in corpus.glob(pattern) if path.is_file())
    for path in paths:
        try:
            opened = open_file(path.read_bytes(), path.name, page_rules)
        except InputError as error:
            refusals.append(str(error))
            continue
        rules = opened["rules"]
        originals = find_rules(rules).read(Source(path.read_bytes(), path.name))
        for world, original in zip(opened["worlds"], originals, strict=True):
            painting = painting_of(rules, world)
            assert downloaded(rules, painting, opened["format"], tmp_path) == [original], path
        found.add(opened["format"])
    assert found == formats
    assert [cause for cause in refusals if not re.search(UNFIT, cause)] == []
    assert len(refusals) <= 3


@pytest.mark.parametrize(
    "name", ["classic", "bth", "uic", "hcmus", "robot", "race", "amazebot-2012", "micromouse"]
)
def test_every_format_on_offer_holds_the_world_and_is_known_again(name, tmp_path):
    rules = find_rules(name)
    painting = call("show_world", {"setup": {"rules": name, "seed": 5}})["painting"]
    for format in judged(name, painting)["formats"]:
        assert downloaded(name, painting, format, tmp_path) == [rules.generate(Random(5))]
        opened = open_file((tmp_path / "saved").read_bytes(), "saved", name)
        assert opened["format"] == format


def test_a_recharger_chooses_the_rules_and_outlives_others():
    rules = find_rules("amazebot-2012")
    maze = rules.generate(Random(1))
    opened = open_file(rules.write(maze, "amazebot").encode(), "a.maze", "amazebot")
    assert opened["rules"] == "amazebot-2012"
    verdict = judged("amazebot", painting_of("amazebot", opened["world"]))
    assert verdict["world"] == opened["world"]
    assert "does not use the recharger" in verdict["cautions"][0]


def test_a_moving_ai_map_keeps_its_start_in_a_second_file_that_opens_with_it(tmp_path):
    painting = {"size": [3, 3], "marks": [[1, 0, "start"], [1, 2, "goal"], [1, 1, "wall"]]}
    (maze,) = downloaded("amazebot", painting, "movingai", tmp_path)
    assert (maze.start, maze.goal) == ((1, 0), {(1, 2)})
    scenario, map = (b64encode((tmp_path / name).read_bytes()).decode() for name in ("saved.scen", "saved"))
    request = {"content": scenario, "name": "a.scen", "rules": "classic", "beside": ["renamed (1).map", map]}
    assert call("open_file", request)["world"] == judged("amazebot", painting)["world"]


def test_only_formats_that_can_hold_the_world_are_offered():
    marks = [[0, 1, "gold"], [1, 1, "gold"], [2, 2, "start"]]
    assert judged("hcmus", {"size": [3, 3], "marks": marks})["formats"] == ["fogwalk", "hcmus", "lay"]


def test_a_pit_on_the_start_is_warned_of():
    verdict = judged("classic", {"size": [3, 3], "marks": [[0, 0, "pit"], [1, 0, "gold"]]})
    assert verdict["cautions"][0].startswith("a pit is on the start")
    assert "through the pit" in verdict["obstacle"]


def test_the_seed_of_moving_wumpuses_is_kept():
    world = packed("classic", f"fogwalk cave 1\nseed {2**64 - 1}\nW G\n. .\n")
    verdict = judged("classic", painting_of("classic", world))
    assert (verdict["world"], verdict["formats"]) == (world, ["fogwalk"])
