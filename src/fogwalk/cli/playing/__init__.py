"""Commands for people who came to play."""
