"""The expert of both AMazeBot rule sets."""
