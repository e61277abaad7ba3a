"""Many games: workers, statistics, other people's bots, comparing and grading."""
