import json
from random import Random

import pytest
from rich.console import Console

from fogwalk.catalog import find_rules
from fogwalk.core.bot import Entrant, RandomBot
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.maze.review.energy import account
from tests.maze.pictures import RULE_SETS, maze, record

SPUR = """
    S.#G
    .##.
    ....
"""


def parts(spent):
    return {part: energy for part, energy in spent.parts.items() if energy}


def printed(spent):
    console = Console(width=100)
    with console.capture() as capture:
        console.print(spent)
    return " ".join(capture.get().split())


def test_each_unit_of_energy_has_its_place():
    route = "south, south, east, east, east, north, north"
    spent = account(record("amazebot", SPUR, f"look east, east, east, position, west, {route}"))
    assert parts(spent) == {"route": 56, "dead_ends": 16, "looks": 4, "bumps": 12, "other": 1}
    assert (spent.energy, spent.least, spent.best_score) == (89, 56, 9944)
    assert "bumps (1) 12" in printed(spent)


def test_each_look_at_a_known_cell_is_warned_of():
    spent = account(record("amazebot", SPUR, "look east, look east, look north, east, look west, look south"))
    assert [look[:3] for look in spent.wasted_looks] == [
        (1, "look east", (1, 0)),
        (2, "look north", (0, -1)),
        (4, "look west", (0, 0)),
    ]
    assert 'warning: action 2, "look east": the bot already knew (1,0)' in printed(spent)


def test_a_far_look_is_wasted_only_if_it_shows_nothing_new():
    spent = account(record("amazebot-2012", "facing east\nS..#G", "look ahead, look far, look far"))
    assert [look.step for look in spent.wasted_looks] == [2]
    assert "the goal is unreachable" in printed(spent)


def test_a_blocked_sprint_is_part_travel_and_part_bump():
    actions = "sprint, pick up, right, forward"
    spent = account(record("amazebot-2012", "facing east\nS..R\n###G", actions))
    assert parts(spent) == {"route": 21, "bumps": 45, "turns": 4, "other": 10, "recharged": -1000}
    assert spent.least == 18 + 10 - 1000 + 4 + 6


def test_a_recharger_beyond_the_goal_is_no_use():
    assert find_rules("amazebot-2012").least_energy(maze("amazebot-2012", "facing east\nS.GR")) == 12


def test_giving_up_forfeits_the_rest():
    assert parts(account(record("amazebot", SPUR, "east, stop"))) == {"route": 8, "forfeited": 9992}


def test_a_mouse_s_route_is_its_best_way_to_the_goal():
    actions = "forward, forward, forward, forward, left, left, forward 4, left, left, forward 4, stop"
    spent = account(record("micromouse", "facing east\nS...G", actions))
    assert parts(spent) == {"route": 3, "other_runs": 4, "return_trips": 3, "turns": 4}
    assert (spent.least, spent.best_score) == (2.75, 3.025)


def test_a_mouse_s_account_explains_its_score():
    detour = "forward 2, left, left, forward, left, left, forward 3"
    spent = account(record("micromouse", "facing east\nS...G", f"{detour}, reset, forward 4, stop"))
    assert parts(spent) == {"route": 3.5, "dead_ends": 2, "turns": 4, "other_runs": 3, "resets": 15}
    assert "12.25: the best run's 9.5, plus a tenth of the 27.5 spent" in printed(spent)
    assert "5.5 for moves and 4 for turns" in printed(spent)
    assert "2,000, as the mouse never" in printed(account(record("micromouse", "S.G", "stop")))


class Flailing(RandomBot):
    def act(self, percept):
        return self.random.choice([action for action in self.briefing.rules.actions if action != "stop"])


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_parts_add_up_whatever_is_played(name):
    rules = find_rules(name).with_options(size="7x6")
    for seed in range(3):
        played = PlayLoop(
            rules, WorldSource(seed=seed, world=rules.generate(Random(seed))), [Entrant("", Flailing)]
        ).play()
        spent = json.loads(json.dumps(account(played).to_json()))
        assert sum(spent["parts"].values()) == pytest.approx(played.result.extras["energy"])
        assert all(energy >= 0 for part, energy in spent["parts"].items() if part != "recharged")
