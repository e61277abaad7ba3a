"""Lessons: pages of text with a starter and a check. Only the standard library is needed to run them."""
