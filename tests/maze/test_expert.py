from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import fogwalk
from fogwalk.core.bot import Entrant
from fogwalk.core.grid import EAST, Size, heading_to
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.maze.bots.expert.bot import MazeExpert
from fogwalk.maze.bots.expert.models import NO_FAMILY, load, pack, shipped
from fogwalk.maze.rules.amazebot import AMAZEBOT
from fogwalk.maze.rules.amazebot_2012 import AMAZEBOT_2012
from fogwalk.maze.rules.families import FAMILIES, draw_maze
from fogwalk.maze.rules.tiles import UNKNOWN
from fogwalk.maze.rules.world import Maze

BOTH = pytest.mark.parametrize("rules", [AMAZEBOT, AMAZEBOT_2012], ids=lambda rules: rules.name)


def drawn(picture):
    rows = picture.split()[::-1]
    where = {sign: (x, y) for y, row in enumerate(rows) for x, sign in enumerate(row)}
    walls = [[sign == "#" for sign in row] for row in rows]
    return Maze.of_blocks(walls, where["S"], [where["G"]], EAST, where.get("R"))


def generated(family, seed=0, side=29):
    return draw_maze(Random(seed), Size(side, side), 3, family)


def loop(rules, maze):
    return PlayLoop(rules, WorldSource(world=maze), [Entrant("expert", MazeExpert)])


def played(rules, maze):
    game = loop(rules, maze)
    record = game.play()
    assert not record.faults
    return record, game.bots[0]


def energy(rules, bot, mazes):
    return sum(fogwalk.play(rules, bot, world=maze).result.extras["energy"] for maze in mazes)


@BOTH
def test_it_spends_far_less_than_the_replanner(rules):
    mazes = [generated(family, seed) for family in FAMILIES for seed in range(8)]
    assert energy(rules, "expert", mazes) < 0.82 * energy(rules, "replanner", mazes)


def test_it_spends_far_less_on_the_contests_own_mazes(corpus):
    paths = sorted(corpus.glob("amazebot/generated/*_?.txt"))
    assert energy(AMAZEBOT, "expert", paths) < 0.85 * energy(AMAZEBOT, "replanner", paths)


@pytest.mark.parametrize("family", FAMILIES)
def test_it_recognises_the_family(family):
    _, bot = played(AMAZEBOT, generated(family, side=44))
    assert bot.belief.best.name == family


def test_an_empty_hall_is_of_no_family_and_needs_few_looks():
    record, bot = played(AMAZEBOT, Maze.of_blocks([[False] * 40] * 40, (8, 8), [(32, 32)]))
    assert bot.belief.best.name == NO_FAMILY
    assert record.result.extras["energy"] < 48 * 8 + 60


@BOTH
@pytest.mark.parametrize(
    "picture",
    [
        "SG",
        "G . . S",
        """
        .......
        .#####.
        .#G..#.
        .###.#.
        S#.....
        """,
        """
        ..#..G
        .S#.##
        ......
        """,
    ],
)
def test_it_finishes_odd_little_mazes(rules, picture):
    assert played(rules, drawn(picture))[0].result.outcome == "won"


@BOTH
def test_it_stops_once_the_goal_is_shown_to_be_out_of_reach(rules):
    record, _ = played(rules, drawn("..#.G .R#.. S.#.."))
    assert record.actions[-1] == "stop"


@BOTH
def test_it_never_pays_to_look_at_what_it_knows(rules):
    for family in FAMILIES:
        assert not rules.debrief(played(rules, generated(family))[0]).wasted_looks


def test_it_sprints_down_a_corridor():
    record, _ = played(AMAZEBOT_2012, drawn("S" + "." * 40 + "G"))
    assert Counter(record.actions)["sprint"] >= 6


def test_it_fetches_a_recharger_beside_its_way_without_stepping_into_the_goal():
    maze = drawn("""
        ..........R
        .#########G
        S..........
    """)
    assert played(AMAZEBOT_2012, maze)[0].result.extras["recharged"] == 1000


def test_it_gives_up_on_a_recharger_that_is_walled_in():
    maze = drawn("""
        ...###...G
        ...#R#....
        ...###....
        S.........
    """)
    result = played(AMAZEBOT_2012, maze)[0].result
    assert result.outcome == "won"
    assert result.extras["energy"] < 500


@BOTH
def test_a_large_maze_is_crossed_for_less_than_the_replanner_pays(rules):
    maze, rules = generated("circuit-board", side=120), replace(rules, battery=10**6)
    assert energy(rules, "expert", [maze]) < energy(rules, "replanner", [maze])


@BOTH
def test_its_notes_show_a_route_and_the_odds_and_change_nothing(rules):
    maze = generated("grid-of-rooms")
    watched = loop(rules, maze)
    while watched.game.outcome is None:
        watched.turn()
        bot = watched.bots[0]
        if len(watched.actions) % 20 == 1:
            notes = bot.notes()
            assert notes.route[0] == bot.map.cell
            assert all(map(heading_to, notes.route, notes.route[1:]))
            assert all(bot.map[cell] is UNKNOWN and 0 <= heat <= 1 for cell, heat in notes.heat.items())
            assert len(watched.actions) > 1 or notes.route[-1] in maze.goal
    assert tuple(watched.actions) == played(rules, maze)[0].actions


def test_networks_survive_packing(tmp_path):
    network = shipped()[NO_FAMILY].network
    (tmp_path / "one.npz").write_bytes(pack({NO_FAMILY: network}))
    for before, after in zip(network, load(tmp_path / "one.npz")[NO_FAMILY], strict=True):
        assert np.allclose(before, after, atol=1e-5)
