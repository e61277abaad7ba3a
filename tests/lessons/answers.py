"""Building a learner's file for a lesson, right or wrong."""

from dataclasses import replace
from importlib import import_module

from fogwalk.lessons.checking import check
from fogwalk.lessons.lesson import all_lessons
from fogwalk.lessons.starting import start

LESSONS = all_lessons()


def answers_to(lesson):
    """Another solution, and mistakes as (old text of our solution, new text, words of the message)."""
    return import_module(f"tests.lessons.{lesson.track.folder.name}_answers").ANSWERS[lesson.name]


def file_with(lesson, code):
    return start(replace(lesson, starter=code)).source


def verdict_on(lesson, source):
    if lesson.track.language == "java":
        from fogwalk.arena.lessons import check_isolated

        return check_isolated(lesson, source)
    return check(lesson, source)
