"""Every lesson accepts two unlike solutions, refuses its starter, and names three typical mistakes."""

import json
from collections import Counter

import pytest

from fogwalk.lessons.starting import start
from tests.lessons.answers import LESSONS, answers_to, file_with, verdict_on
from tests.support import need


@pytest.fixture(params=LESSONS)
def lesson(request):
    if LESSONS[request.param].track.language == "java":
        need("javac")
    return LESSONS[request.param]


def test_each_track_has_five_to_eight_whole_lessons():
    assert all(5 <= count <= 8 for count in Counter(each.track for each in LESSONS.values()).values())
    assert all(each.picture and each.caption and len(each.hints) >= 3 for each in LESSONS.values())


def test_our_solution_passes(lesson):
    verdict = verdict_on(lesson, file_with(lesson, lesson.solution))
    assert verdict.passed, verdict.why


def test_a_quite_different_solution_passes(lesson):
    verdict = verdict_on(lesson, file_with(lesson, answers_to(lesson)[0]))
    assert verdict.passed, verdict.why


def test_the_starter_does_not_pass(lesson):
    verdict = verdict_on(lesson, start(lesson).source)
    assert not verdict.passed
    assert "mend that first" not in verdict.why
    assert json.loads(json.dumps(verdict.as_json()))["why"]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_typical_mistake_is_named(lesson, number):
    old, new, words = answers_to(lesson)[number]
    assert old in lesson.solution
    verdict = verdict_on(lesson, file_with(lesson, lesson.solution.replace(old, new)))
    assert not verdict.passed
    assert words in verdict.why
