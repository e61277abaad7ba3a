"""What the site tells a player comes from the rules. No browser is needed."""

import pytest

from fogwalk.catalog import open_rules
from fogwalk.web.functions import call
from fogwalk.web.functions.offer import OFFER
from tests.web.driving import packed

pytestmark = pytest.mark.filterwarnings("ignore:.*tells bots of")

CAVE = "fogwalk cave 1\n. . G\n. . .\nA P W\n"


def after(rules, actions, world=None, **setup):
    setup |= {"rules": rules, "world": world and packed(rules, world)}
    return call("start_game", {"setup": setup, "actions": actions.split(", ") if actions else []})


@pytest.mark.parametrize(
    ("rules", "actions", "news"),
    [
        ("classic", "left", ""),
        ("classic", "right, forward", "You walked into a wall, and stayed where you were. (−1)"),
        ("classic", "shoot", "Your arrow killed a wumpus. (−11)"),
        ("classic", "left, shoot", "Your arrow missed. (−11)"),
        ("classic", "shoot, shoot", "You have no arrow to shoot. (−1)"),
        ("classic", "left, forward, climb", "Nothing happened. You can climb only at the start, (1,1). (−1)"),
        ("uic", "left, shoot", "Your arrow missed. (−10)"),
        ("bth", "forward", "You fell into a pit. Climb to get out of it. (−1,001)"),
        ("bth", "forward, forward", "You are in a pit. Climb out of it before you walk. (−1)"),
        ("bth", "shoot", "Your arrow killed a wumpus. (−11)"),
        ("hcmus", "shoot", "You shot an arrow. Under these rules, a kill makes no sound. (−100)"),
        ("hcmus", "grab", "There is no gold here to grab."),
    ],
)
def test_a_cave_says_what_an_action_did(rules, actions, news):
    assert after(rules, actions, CAVE)["news"] == news


@pytest.mark.parametrize(
    ("rules", "actions", "news"),
    [
        ("micromouse", "left, forward", "A wall is in the way."),
        ("micromouse", "forward 20", "You crashed into a wall. That cost"),
        (
            "amazebot",
            ", ".join(["west"] * 30),
            "You bumped into a wall, and stayed where you were. That cost 12.",
        ),
        ("amazebot-2012", ", ".join(["sprint"] * 20), "Your sprint hit a wall after 0 cells. That cost"),
        ("amazebot-2012", "pick up", "There is no recharger here."),
    ],
)
def test_a_maze_says_what_an_action_did(rules, actions, news):
    assert after(rules, actions, seed=1)["news"].startswith(news)


@pytest.mark.parametrize(
    ("rules", "actions", "warned"),
    [
        ("classic", "", {"climb"}),
        ("classic", "left, forward", set()),
        ("bth", "", set()),
        ("robot", "", {"stop", "south", "west"}),
        ("robot", "north", {"west"}),
    ],
)
def test_only_what_would_end_the_game_is_warned_of(rules, actions, warned):
    assert set(after(rules, actions, CAVE)["warnings"]) == warned


def test_the_legend_and_the_scores_come_from_a_rule_file(tmp_path, monkeypatch):
    lines = (
        "[board]",
        "golds = 2",
        "[movement]",
        "wumpus_moves_every = 3",
        "[score]",
        "death = -77",
        "gold = 50",
    )
    (tmp_path / "own.toml").write_text("\n".join(lines))
    rules = open_rules(str(tmp_path / "own.toml"))
    monkeypatch.setattr(OFFER, "rule_files", {rules.name: rules.definition})
    game = after(rules.name, "")
    assert [meaning for *_, meaning in game["guide"]] == [
        "a pit is next door. It kills (−77).",
        "the wumpus is next door. It kills (−77), and moves after every 3 actions.",
        "gold is here. It is worth +50.",
    ]
    assert dict(game["scores"]) == {
        "Shooting an arrow": "−11",
        "Any other action": "−1",
        "Each gold brought home": "+50",
        "Dying": "−77",
    }
