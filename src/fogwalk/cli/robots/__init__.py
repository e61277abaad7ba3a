"""Commands for robot teams."""
