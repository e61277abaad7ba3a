"""Marking a class: finding the submissions, playing them, and reporting."""
