from functools import cache
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.catalog import find_rules
from fogwalk.core.grid import Size
from fogwalk.wumpus.reasoning.belief import Belief, Impossible
from fogwalk.wumpus.reasoning.explaining.reasons import conflict, reason, reasons
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.rules.robot import MOVES
from fogwalk.wumpus.rules.world import Reading
from tests.wumpus import oracle
from tests.wumpus.oracle import known, typed

SIZE = Size(3, 3)


def test_the_textbook_position():
    hint = typed("""
        ? ? ? ?
        S ? ? ?
        . B ? ?
    """)
    assert list(map(str, hint.reasons)) == [
        "(1,3) holds the wumpus: no stench at (2,1), so the stench at (1,2) can only come from (1,3).",
        "(2,2) is safe: no breeze at (1,2) and no stench at (2,1).",
        "(3,1) is a pit: no breeze at (1,2), so the breeze at (2,1) can only come from (3,1).",
    ]


@pytest.mark.parametrize(
    ("rules", "picture", "actions", "cell", "text"),
    [
        ("classic", ". . . / . . G / . . W", "", (1, 0), "no breeze or stench at (1,1)"),
        (
            "classic",
            ". . . / . . G / . W .",
            "shoot",
            (1, 0),
            "no breeze at (1,1), and the scream says that the wumpus is dead",
        ),
        (
            "classic",
            ". . . / W . G / . . .",
            "shoot",
            (1, 0),
            "no breeze at (1,1) and no scream after the shot from (1,1)",
        ),
        (
            "uci",
            ". . W / G P . / . . .",
            "forward forward forward left left forward",
            (1, 1),
            "the breeze at (2,1) can only come from (2,2), its only unexplored neighbour",
        ),
        (
            "uci",
            "W . . / G . P / . . .",
            "forward forward forward",
            (2, 1),
            "a wall east of (3,1), so the breeze at (3,1) can only come from (3,2)",
        ),
        (
            "robot",
            ". . G / W . . / . . .",
            "shoot-east",
            (1, 0),
            "no breeze at (1,1) and the arrow went into it",
        ),
        ("race", ". . G / W . . / . . .", "", (0, 2), "a starting cell is always empty"),
    ],
)
def test_wording(rules, picture, actions, cell, text):
    assert reason(known(rules, picture, actions), cell).text == text


def test_nothing_is_said_of_a_cell_in_doubt():
    assert reason(known("classic", ". W G / . P ."), (1, 0)) is None


class TestWhereTheSweepersRulesGoWrong:
    def test_two_breezes_beside_a_cell_do_not_make_it_a_pit(self):
        knowledge = known("robot", "P . . / . G W / . . P", "north south east")
        assert knowledge.sure_pits() == {(0, 2), (2, 0)}
        assert knowledge.safe_frontier() == {(1, 1)}
        assert Belief(knowledge).gold[1, 1] == 1

    def test_one_pit_does_not_clear_the_other_suspects(self):
        knowledge = known("robot", ". P G . / . . P W", "north south east")
        assert knowledge.sure_pits() == {(1, 1)}
        assert (2, 0) not in knowledge.safe_frontier()
        assert Belief(knowledge).pit[2, 0] > 0

    def test_two_stenches_can_leave_two_cells_for_the_wumpus(self):
        knowledge = known("robot", ". . . / . G . / . . W", "east west north north east east south")
        assert knowledge.wumpus.within == {(1, 1), (2, 0)}
        assert knowledge.located("wumpus") == (2, 0)  # the middle's other neighbours do not smell
        assert (1, 1) in knowledge.safe_frontier()

    def test_two_glitters_can_leave_two_cells_for_the_gold(self):
        knowledge = known("robot", ". . . / . W . / . . G", "east west north north east east south")
        assert knowledge.gold.within == {(1, 1), (2, 0)}
        assert (knowledge.located("wumpus"), knowledge.located("gold")) == ((1, 1), (2, 0))
        assert knowledge.safe_frontier() == {(2, 0)}

    def test_ground_below_the_path_is_not_forgotten(self):
        walk = "east west north east east east"
        knowledge = known("robot", "W . . . / . . . . / . . . . / . . P G", walk)
        assert (3, 0) in knowledge.safe_frontier()


@cache
def legal_boards(name):
    """Every board of the size, as where each thing is; also with no wumpus and with no gold."""
    cells = [cell for cell in SIZE.cells() if cell not in find_rules(name).doors(SIZE)]
    singles = [frozenset(), *(frozenset([cell]) for cell in cells)]
    return [
        {"pit": pits, "wumpus": wumpus, "gold": gold}
        for pits, wumpus, gold in product(
            oracle.subsets(cells), singles, singles if name == "robot" else singles[:1]
        )
        if name != "robot" or not (pits & wumpus or pits & gold or wumpus & gold)
    ]


def breaches(name, knowledge):
    """Each board that allows the walk, with the percepts that it would not give."""
    clues = [clue for clue in knowledge.clues if name == "robot" or clue.thing != "gold"]
    for board in legal_boards(name):
        broken = frozenset(c for c in clues if board[c.thing].isdisjoint(c.area) == c.present)
        if all(clue.is_percept for clue in broken):
            yield board, broken


def assert_fewest(clues, to_refute):
    assert all(broken.intersection(clues) for broken in to_refute)
    if clues:
        fewer = combinations(frozenset().union(*to_refute), len(clues) - 1)
        assert not any(all(broken.intersection(some) for broken in to_refute) for some in fewer)


@pytest.mark.parametrize("name", ["classic", "robot", "race"])
@settings(max_examples=50)
@given(seed=st.integers(0, 10**6), length=st.integers(0, 14))
def test_all_that_is_certain_has_a_true_reason_of_the_fewest_percepts(name, seed, length):
    rules = find_rules(name).with_options(size=SIZE, **({"wild": True} if name == "race" else {}))
    knowledge = knowledge_at(oracle.wander(rules, rules.generate(Random(seed)), seed, length))
    boards = list(breaches(name, knowledge))
    screams = frozenset(clue for clue in knowledge.clues if clue.sense == "scream" and clue.present)
    found = {(each.cell, each.verdict): each for each in reasons(knowledge, knowledge.frontier)}
    for cell in knowledge.frontier:
        against = {thing: {b for board, b in boards if cell not in board[thing]} for thing in boards[0][0]}
        against["safe"] = {broken for board, broken in boards if cell in board["pit"]}
        if cell != knowledge.aim:
            against["safe"] |= {broken | screams for board, broken in boards if cell in board["wumpus"]}
        if not knowledge.is_threatened(cell):
            del against["wumpus"]
        for verdict, to_refute in against.items():
            assert ((cell, verdict) in found) == all(to_refute), (cell, verdict)
            if all(to_refute):
                assert_fewest(found[cell, verdict].clues, to_refute)


@settings(max_examples=60)
@given(seed=st.integers(0, 10**6), length=st.integers(1, 10))
def test_a_conflict_is_found_exactly_when_there_is_one_and_is_smallest(seed, length):
    random, knowledge = Random(seed), known("robot", ". . W / . . G / . . .")
    for _ in range(length):
        move = random.choice([move for move in MOVES if SIZE.holds(knowledge.target(move))])
        reading = Reading(*(random.random() < chance for chance in (0.4, 0.3, 0.3)))
        is_new = knowledge.target(move) not in knowledge.visited
        knowledge = knowledge.after(move, reading if is_new else None)
    to_refute = {broken for _, broken in breaches("robot", knowledge)}
    found = conflict(knowledge)
    assert (found is not None) == all(to_refute)
    if found:
        assert_fewest(found.clues, to_refute)


def test_a_conflict_names_its_steps():
    knowledge = known("robot", ". . . G / . . . . / . . . . / . . W .", "east west north")
    found = conflict(knowledge.after("north", Reading(stench=True)))
    assert found.steps == (1, 4)
    assert (
        found.text == "stench at (2,1) and (1,3) together are impossible: no one cell is left for the wumpus"
    )


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("B . ?", "breeze at (1,1) is impossible: no cell beside (1,1) is left for a pit"),
        ("B ? . ?", "breeze at (1,1) and no breeze at (3,1) together are impossible"),
        ("\n".join(["S?" * 50] * 100), "no one cell is left for the wumpus"),
    ],
    ids=["one", "two", "thousands"],
)
def test_an_impossible_position_is_refused(picture, message):
    with pytest.raises(Impossible) as error:
        typed(picture)
    assert message in str(error.value)
