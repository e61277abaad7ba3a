from random import Random
from statistics import fmean, pstdev

import pytest
from pytest import approx

import fogwalk
from fogwalk.arena.stats import Mean


def mean_of(values, group=1):
    mean = Mean(group)
    for value in values:
        mean.add(value)
    return mean


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (101, 1.984)])
def test_the_interval_is_students(count, t):
    values = [index**2 for index in range(count)]
    assert mean_of(values).margin == approx(t * pstdev(values) / (count - 1) ** 0.5, rel=1e-3)


def test_one_game_has_no_interval():
    assert mean_of([7]).as_json() == {"mean": 7, "low": None, "high": None}


def test_tries_of_one_world_count_as_one_sample():
    assert mean_of([1, 3, 10, 20], group=2).as_json() == mean_of([2, 15]).as_json()


@pytest.fixture(scope="module")
def real_scores():
    safe, wild = (
        [fogwalk.play("classic", bot, seed=s).score for s in range(2000)] for bot in ("safe", "random")
    )
    return {
        "scores": safe,
        "paired differences": [one - other for one, other in zip(safe, wild, strict=True)],
    }


@pytest.mark.parametrize("kind", ["scores", "paired differences"])
@pytest.mark.parametrize("games", [50, 400])
def test_intervals_cover_the_truth_95_times_in_100(real_scores, kind, games):
    population, random = real_scores[kind], Random(1)
    truth = fmean(population)
    samples = [mean_of(random.choices(population, k=games)) for _ in range(2000)]
    assert fmean(abs(mean.value - truth) <= mean.margin for mean in samples) == approx(0.95, abs=0.02)


def test_the_games_said_to_settle_a_difference_usually_do():
    random = Random(2)
    needed = mean_of([1 + 10, 1 - 10] * 20).samples_to_settle()
    runs = [mean_of(random.gauss(1, 10) for _ in range(needed)) for _ in range(300)]
    assert fmean(run.is_clear_of_zero for run in runs) == approx(0.8, abs=0.07)
