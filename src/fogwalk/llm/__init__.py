"""Tasks for Inspect AI, which measure a language model against perfect play. See tasks.py."""
