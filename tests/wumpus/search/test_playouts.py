"""The compiled search restates the rules and the belief. Here it is held equal to both."""

from collections import Counter
from functools import cache

import numpy as np
import pytest
from pytest import approx

from fogwalk import play
from fogwalk.core.grid import HEADINGS
from fogwalk.wumpus.bots.expert.searches import SEARCHED
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.reasoning.routes import routes, way_home
from fogwalk.wumpus.search.playouts import BITS, CELLS, bits, box, setting_of, situation, situation_of
from fogwalk.wumpus.search.playouts.odds import blank_odds, draw_world, weigh

SETTINGS = [("classic", "6x5", 0.1), ("classic", "7x7", 0.2), ("uci", None, 0.2), ("uci", None, 0.05)]


@cache
def moments(rules, size, pits):
    """From real games, before the gold is found: the world, what was known, an action, what came of it."""
    found = []
    for seed in range(40):
        record = play(rules, "expert", seed=seed, size=size, pits=pits)
        known = [knowledge.copy() for _, knowledge in follow(record)]
        for before, action, after in zip(known, record.actions, known[1:], strict=False):
            if after.gold.within is None:
                found.append((record.world, before, action, after))
    return found


def weighed(knowledge):
    model, at = setting_of(knowledge.rules, knowledge.size), situation_of(knowledge)
    odds = blank_odds(model)
    chance = weigh(at, model, odds)
    return at, model, odds.cells, odds.shapes / chance


def test_the_bot_knows_how_far_the_search_sees():
    assert box(SEARCHED) == situation.WINDOW.cells == sum(BITS.values())


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_its_odds_are_the_beliefs(setting):
    risks = 0
    for _, knowledge, _, _ in moments(*setting)[::5]:
        _, model, odds, sizes = weighed(knowledge)
        belief = Belief(knowledge)
        error = 1e-9 if knowledge.size else 0.01  # the belief also has a little weight on every odd cave
        for cell in knowledge.frontier & BITS.keys():
            assert odds["death"][BITS[cell].bit_length() - 1] == approx(belief.death[cell], abs=error)
            risks += 0 < belief.death[cell] < 1
        expected = {box(size): chance for size, chance in belief.sizes.items() if max(size) <= max(SEARCHED)}
        assert sizes == approx([expected.get(cells, 0) for cells in model.shapes["cells"]], abs=error)
    assert risks > 100


@pytest.mark.parametrize("setting", SETTINGS, ids=str)
def test_its_steps_bumps_and_shots_are_the_games(setting):
    kinds = Counter()
    for board, before, action, after in moments(*setting):
        target = before.heading.ahead(before.cell)
        if action in ("forward", "shoot") and target in BITS and target not in before.visited:
            kind = situation.SHOOT if action == "shoot" else situation.STEP
            plan = situation.Trip(kind, BITS[target], HEADINGS.index(before.heading), 1)
            world = situation.DrawnWorld(box(board.size), bits(board.pits), BITS[board.wumpus])
            ours, theirs = situation.follow(situation_of(before), plan, world), situation_of(after)
            assert ours._replace(walls=0) == theirs._replace(walls=0)
            assert situation.frontier(ours) == bits(after.frontier)
            kinds[action] += 1
    assert kinds["forward"] > 100 and kinds["shoot"] > 0


def test_its_walks_are_the_shortest():
    for _, knowledge, _, _ in moments(*SETTINGS[0])[::7]:
        at = situation_of(knowledge)
        assert situation.leave(at).actions == len(way_home(knowledge).actions) + 1
        for cell, heading, actions in routes(knowledge):
            if cell in knowledge.frontier:
                assert situation.approach(at, BITS[cell], 1 << HEADINGS.index(heading)).actions == len(
                    actions
                )


def test_the_worlds_it_draws_follow_the_belief():
    knowledge = max((before for _, before, _, _ in moments("uci", None, 0.2)), key=lambda k: len(k.breezes))
    at, model, _, sizes = weighed(knowledge)
    worlds = [draw_world(at, model, sizes, (draw + 0.5) / 6000) for draw in range(6000)]
    belief = Belief(knowledge)
    for bit, cell in CELLS.items():
        if belief.view.holds(cell):
            assert np.mean([bool(world.pits & bit) for world in worlds]) == approx(belief.pit[cell], abs=0.04)
            assert np.mean([world.wumpus == bit for world in worlds]) == approx(belief.wumpus[cell], abs=0.04)
