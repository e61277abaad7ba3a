"""Lessons: pages of text with a starter and a check. The names here are for a teacher's own checks."""

from fogwalk.lessons.cases import try_cases
from fogwalk.lessons.code import Mistake

__all__ = ["Mistake", "try_cases"]
