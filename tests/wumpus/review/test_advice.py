"""A hint advises what the review would, a puzzle is judged as a puzzle, and a move can be tried again."""

import json
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.grid import Size
from fogwalk.core.record import Fault, Record
from fogwalk.wumpus.review import review
from fogwalk.wumpus.review.hints import hint
from fogwalk.wumpus.review.retry import Retry
from fogwalk.wumpus.review.summary import Summary
from tests.support import fogwalk
from tests.wumpus.oracle import record_of
from tests.wumpus.random_rules import random_rules

RULE_SETS = ["classic", "uci", "wsu", "bth", "uic", "hcmus", "robot", "race"]


def follow_hints(record, random, straying=0.0, most=40):
    """Play on by the hints, with some moves by chance; the record, and the steps that followed a hint."""
    advised = []
    while (game := record.final()).outcome is None and len(record.actions) < most:
        if random.random() < straying:
            action = random.choice(
                [each for each in record.rules.actions if each not in ("climb", "give up")]
            )
        else:
            advised.append((len(record.actions), game.seat))
            action = hint(record, game.seat).advice.action
        record = replace(record, actions=(*record.actions, action))
    return record, advised


def check_hints(rules, seeds, most=40):
    for seed in seeds:
        random = Random(seed)
        start = Record(rules, rules.generate(random), (), rival="other" if rules.MAX_PLAYERS > 1 else None)
        record, advised = follow_hints(start, random, straying=0.3 * (seed % 2), most=most)
        reviews = [review(record, seat) for seat in range(rules.MAX_PLAYERS)]
        for step, seat in advised:
            move = reviews[seat].moves[step]
            assert not move.verdict, (seed, move)
            assert not (reviews[seat].exact and move.regret), (seed, move)


@pytest.mark.parametrize("name", RULE_SETS)
def test_the_review_never_marks_what_a_hint_advised(name):
    check_hints(find_rules(name), range(40 if name == "classic" else 4))


@pytest.mark.parametrize("seed", range(12))
def test_nor_does_it_under_rules_from_a_file(seed):
    check_hints(random_rules(seed, [Size(4, 5), Size(6, 3)], moving=(0, 0, 2)), range(2), most=15)


def test_explain_and_play_give_the_same_advice(tmp_path):
    record = replace(play("classic", "safe", seed=2), actions=())
    (tmp_path / "start.jsonl").write_text(to_line(record))
    line = json.loads(fogwalk("explain", tmp_path / "start.jsonl", "--json").stdout)
    assert (line["advice"], line["advice_is_estimate"]) == ("climb", False)
    shown = fogwalk("play", "--rules", "classic", "--seed", 2, "--hints", input="quit\n").stdout
    assert "Next: climb." in " ".join(shown.split())


def test_a_game_that_is_over_has_no_advice():
    assert hint(record_of("uci", ". G", "climb")).to_json()["advice"] is None


def test_without_numba_the_advice_is_called_an_estimate_and_still_agrees():
    program = """
import sys; sys.modules["numba"] = sys.modules["numpy"] = None
from tests.wumpus.review.test_advice import *
check_hints(find_rules("classic"), range(6))
print(hint(replace(play("classic", "safe", seed=2), actions=())).notes.text)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.startswith("By an estimate, it is best to leave"), done.stderr


@pytest.mark.parametrize(
    ("name", "difficulty"),
    [("classic", "hard"), ("classic", "fiendish"), ("bth", "easy"), ("robot", "medium")],
)
def test_hints_solve_a_puzzle_and_the_review_finds_no_luck_in_that(name, difficulty):
    rules = find_rules(name)
    world, _ = rules.generate_no_guess(Random(735811), difficulty)
    record, _ = follow_hints(Record(rules, world, (), puzzle=True), Random(0), most=200)
    [record] = parse_records([to_line(record)], "file", find_rules)
    found = review(record)
    assert (record.outcome, found.luck, found.skill) == ("won", 0, 0)
    assert Summary(found, record).lesson() == "Solved without a guess."


def test_a_guess_in_a_puzzle_is_named_even_if_it_went_well():
    picture = ". . . W / . . . . / . P . . / . . G ."
    walk = "forward forward grab left left forward forward climb"
    record = replace(record_of("classic", picture, walk), puzzle=True)
    found = review(record)
    assert [(move.step, move.verdict) for move in found.moves if move.verdict] == [(1, "guess")]
    assert Summary(found, record).lesson() == "Solved, but with 1 guess."
    assert review(replace(record, actions=("climb",))).moves[0].verdict == "blunder"


def test_a_crash_is_what_decided_its_game():
    record = replace(
        record_of("classic", ". . W / . . G / . . P", "forward"), faults=(Fault("crashed", "", 1),)
    )
    summary = Summary(review(record), record)
    assert summary.turning_point == 1 and summary.fault_cost > 1000
    assert summary.lesson().startswith("The bot failed (crashed).")


def test_a_death_by_bad_luck_opens_at_the_fatal_move():
    record = record_of("race", ". G . / . W . / . P .", "left")
    summary = Summary(review(record), record)
    assert summary.fatal.risk > 0.5 and summary.turning_point == 0
    record = record_of("race", ". G . / . W . / . P .", "down down left")
    assert Summary(review(record), record).turning_point == 2


@pytest.mark.parametrize("name", RULE_SETS)
def test_a_retry_accepts_the_advice_and_refuses_the_slip(name):
    tried = 0
    for seed in range(6):
        rules, random = find_rules(name), Random(seed)
        record, _ = follow_hints(Record(rules, rules.generate(random), ()), random, straying=1, most=25)
        for move in [move for move in review(record).moves if move.verdict and move.better][:2]:
            same, better = Retry(record, 0, move.step), Retry(record, 0, move.step)
            same.play([move.action])
            assert same.is_over and not same.is_good and "Better" not in same.words()
            while not better.is_over and len(better.moves) < 50:
                better.play([better.adviser.advice(better.step, better.knowledge).action])
            assert better.is_over and better.is_good
            tried += 1
    assert tried
