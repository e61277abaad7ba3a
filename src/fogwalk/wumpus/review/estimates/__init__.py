"""Regret and luck where the solver does not reach."""
