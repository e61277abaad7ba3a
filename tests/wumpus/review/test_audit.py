"""The audit of Wumpus bots, against playing every world that the rules can make."""

from dataclasses import replace
from random import Random

import pytest

import fogwalk
from fogwalk import Notes
from fogwalk.catalog import find_rules
from fogwalk.wumpus.bots.logician import Logician
from fogwalk.wumpus.bots.sweeper import Sweeper
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.review.hints import hint_for
from tests.wumpus import oracle
from tests.wumpus.random_rules import all_boards, endless, random_rules

CLAIMS = "safe", "pit", "wumpus", "gold", "wall"


def is_true(game, cell, claim):
    board = game.board
    if claim == "wall":
        return not board.size.holds(cell)
    if claim == "safe":
        return cell not in board.pits and cell not in game.wumpuses
    return cell in board.cells_of(claim)


def fitting_games(rules, record):
    """Before each action, every game with the same percepts so far."""
    truth = rules.start(record.world)
    games = [rules.start(board) for board, chance in all_boards(rules, truth.start) if chance]
    for action in record.actions:
        games = [game for game in games if not game.outcome and game.percept == truth.percept]
        yield games
        for game in (*games, truth):
            game.step(action)


@pytest.mark.parametrize("seed", range(30))
def test_it_finds_every_unsound_and_missed_claim_at_its_first_step(seed):
    rules = endless(random_rules(seed)) if seed > 5 else find_rules("classic").with_options(size="3x2")
    random = Random(seed)
    world = rules.generate(random)
    # A hidden size can be any size, and those are too many to play.
    placement = replace(rules.placement, sizes=((world.size, 1),))
    rules = replace(rules, placement=placement, sensors=replace(rules.sensors, size_told=True))
    record = oracle.wander(rules, world, seed, 14)
    cells = [(x, y) for x in range(-1, 4) for y in range(4)]
    notes, unsound, missed = [], {}, {}
    for games, (step, knowledge) in zip(fitting_games(rules, record), follow(record), strict=False):
        marks = {cell: tuple(claim for claim in CLAIMS if random.random() < 0.2) for cell in cells}
        notes.append(Notes(marks))
        for cell, claims in marks.items():
            for claim in claims:
                if not all(is_true(game, cell, claim) for game in games):
                    unsound.setdefault((cell, claim), step)
        for proof in hint_for(knowledge).reasons:
            if proof.cell in knowledge.frontier and proof.verdict not in marks[proof.cell]:
                missed.setdefault((proof.cell, proof.verdict), step)
    audit = fogwalk.audit(replace(record, notes=tuple(notes)))
    assert {(each.cell, each.claim): each.step for each in audit.unsound} == unsound
    assert {(each.cell, each.claim): each.step for each in audit.missed} == missed
    for finding in audit.unsound:
        shown = finding.counter_example.marks.get(finding.cell, ())
        if finding.claim == "safe":
            assert "pit" in shown or "wumpus" in shown
        else:
            assert finding.claim not in shown


@pytest.mark.parametrize(
    ("rules", "bot"),
    [(rules, "safe") for rules in ("classic", "uci", "robot", "bth", "uic")]
    + [(rules, "logician") for rules in ("classic", "uci", "wsu")],
)
def test_sound_bots_audit_clean(rules, bot):
    for record in fogwalk.play_many(rules, bot, games=30, trace=True, jobs=1).records:
        findings = fogwalk.audit(record).findings
        assert not findings, (record.seed, findings)
        assert record.outcome not in ("died", "fault")


@pytest.mark.parametrize(
    ("picture", "cell", "claim"),
    [
        ("P . . / . G W / . . P", (1, 1), "pit"),
        (". P G . / . . P W", (2, 0), "safe"),
        (". . . . / W G . . / . P . . / . . . .", (1, 1), "wumpus"),
    ],
)
def test_each_wrong_rule_of_the_sweeper_is_caught(picture, cell, claim):
    record = fogwalk.play("robot", "sweeper", world=oracle.board_of("robot", picture), trace=True)
    assert (cell, claim) in [(finding.cell, finding.claim) for finding in fogwalk.audit(record).unsound]


@pytest.mark.parametrize(
    ("picture", "claim"), [(". . . / . G . / . . W", "wumpus"), (". . . / . W . / . . G", "gold")]
)
def test_the_sweeper_is_caught_on_the_walks_of_its_manual_page(picture, claim):
    class Steered(Sweeper):
        def _search(self):
            yield from [
                "east",
                "west",
                "north",
                "north",
                "east",
                "east",
                "south",
                "north",
                "west",
                "west",
                "south",
                "south",
                "stop",
            ]

    record = fogwalk.play("robot", Steered, world=oracle.board_of("robot", picture), trace=True)
    assert ((1, 1), claim) in [(finding.cell, finding.claim) for finding in fogwalk.audit(record).unsound]


def test_where_the_size_is_hidden_a_wall_needs_a_bump():
    record = oracle.record_of("uci", ". . . G / . . . W / . . . . / . . . .", "forward " * 4 + "left")
    early, late = [Notes({(4, 0): ("wall",)})] * 5, [Notes()] * 4 + [Notes({(4, 0): ("wall",)})]
    assert [finding.step for finding in fogwalk.audit(replace(record, notes=tuple(early))).unsound] == [0]
    assert not fogwalk.audit(replace(record, notes=tuple(late))).unsound


def noting(change):
    class Changed(Logician):
        def notes(self):
            return change(super().notes().marks)

    return Changed


def audit_on(picture, bot):
    return fogwalk.audit(fogwalk.play("classic", bot, world=oracle.board_of("classic", picture), trace=True))


BOARD = ". . . G / . . . . / W . . . / . . . P"


@pytest.mark.parametrize(
    ("moved", "slip"),
    [
        (lambda x, y: (y, x), "x and y are swapped"),
        (lambda x, y: (x, 3 - y), "y is upside down"),
        (lambda x, y: (x + 1, y + 1), "cells are counted from 1, not from 0"),
    ],
)
def test_a_wrong_way_of_counting_cells_is_named(moved, slip):
    bot = noting(lambda marks: Notes({moved(*cell): each for cell, each in marks.items()}))
    audit = audit_on(". . . G / W . . . / . . . . / . . . P", bot)
    assert {finding.kind for finding in audit.unsound} == {slip}


def test_contradictions_are_reported():
    audit = audit_on(
        BOARD, noting(lambda marks: Notes({(2, 2): ("safe", "pit", "wumpus"), (3, 2): ("wumpus",)}))
    )
    assert [(finding.step, finding.why) for finding in audit.findings.contradictions] == [
        (0, "(3,3) is marked both safe and pit."),
        (0, "(3,3) is marked both safe and wumpus."),
        (0, "(3,3) and (4,3) are marked wumpus, but a world has at most 1."),
    ]


@pytest.mark.parametrize(("stated", "kinds"), [(0.56, []), (0.5, ["a chance that is too low"])])
def test_stated_odds_are_checked(stated, kinds):
    """A breeze on the start gives each neighbour 0.2 / 0.36."""
    audit = audit_on(
        ". . . G / . . . W / P . . . / . . . .", noting(lambda marks: Notes(heat={(1, 0): stated}))
    )
    assert [finding.kind for finding in audit.findings.odds] == kinds


@pytest.mark.parametrize(
    ("picture", "actions", "cause"),
    [
        (". . . G / . . . W / . . . . / . . . .", "climb", "leaving with a safe cell left"),
        (". . . G / . . . W / . . . . / . . P .", "forward forward", "needless risks"),
        (". . . G / . . . W / P . . . / . . . .", "forward", "risks that do not pay"),
        (". . . G / . . . W / . . . . / . . . .", "shoot", "shots that do not pay"),
        (". . . G / . . . W / . . . . / . . . .", "grab", "wasted steps"),
    ],
)
def test_losses_need_no_notes_and_add_up_to_the_regret(picture, actions, cause):
    record = oracle.record_of("classic", picture, actions)
    record = replace(record, notes=(Notes(),) * len(record.actions))
    losses = fogwalk.audit(record).losses
    assert losses.by_cause == {cause: pytest.approx(sum(fogwalk.review(record).regrets))}


@pytest.mark.parametrize("rules", ["classic", "uci", "robot"])
def test_the_losses_of_random_play_are_the_regrets_of_the_full_review(rules):
    for seed in range(4):
        record = fogwalk.play(rules, "random", seed=seed, trace=True)
        lost = sum(fogwalk.audit(record).losses.by_cause.values())
        assert lost == pytest.approx(sum(fogwalk.review(record).regrets))
