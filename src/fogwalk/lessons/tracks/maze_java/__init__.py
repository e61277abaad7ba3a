"""A track: `track.toml`, a file for each lesson, and their checks."""
