"""Slow and obvious answers to hold the reasoning against, and ways to set up a position."""

from itertools import combinations, product
from math import prod
from random import Random

from fogwalk.catalog import find_rules
from fogwalk.core.files.text import Source
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.formats.positions import read_puzzles
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.review.positions import puzzle_hint
from fogwalk.wumpus.rules.world import Board


def board_of(rules, picture):
    """Rows top first, split by slashes."""
    return find_rules(rules).read(Source("\n".join(row.strip() for row in picture.split("/"))))[0]


def record_of(rules, picture, actions="", **options):
    actions = tuple(action.replace("-", " ") for action in actions.split())
    return Record(find_rules(rules).with_options(**options), board_of(rules, picture), actions)


def known(rules, picture, actions="", **options):
    return knowledge_at(record_of(rules, picture, actions, **options))


def typed(picture):
    return puzzle_hint(read_puzzles(Source(picture))[0])


def subsets(items):
    return (frozenset(some) for count in range(len(items) + 1) for some in combinations(items, count))


def generated_boards(rules, size):
    """Each board that the generator can make (wild ones, in the race), with its chance."""
    cells = [cell for cell in size.cells() if cell not in rules.doors(size)]
    is_robot = rules.name == "robot"
    pairs = [pair for pair in product(cells, cells) if not is_robot or pair[0] != pair[1]]
    for pair in pairs:
        free = [cell for cell in cells if not is_robot or cell not in pair]
        for pits in subsets(free):
            yield Board(size, pits, *pair), chance_of(pits, free, rules.pits) / len(pairs)


def chance_of(pits, cells, chance):
    return prod(chance if cell in pits else 1 - chance for cell in cells)


def wander(rules, board, seed, length):
    """A silly game that cheats only to stay alive: it bumps, shoots at nothing and walks away from gold."""
    random, actions = Random(seed), ()
    choices = [action for action in rules.actions if action not in ("climb", "stop", "give up")]
    choices += ["forward"] * 5 if "forward" in choices else choices[:4] * 4
    for _ in range(length):
        longer = (*actions, random.choice(choices))
        if Record(rules, board, longer).outcome is Outcome.UNFINISHED:
            actions = longer
    return Record(rules, board, actions)


def percepts_of(record):
    return [game.percept for game in record.replay()]


def replayed(record, board, percepts, senses=lambda percept: percept):
    """The game on another board, if the player would have lived through it and sensed the same."""
    game = record.rules.start(board)
    for action, percept in zip((None, *record.actions), percepts, strict=True):
        if action:
            game.step(action)
        if game.outcome or senses(game.percept) != senses(percept):
            return None
    return game
