"""Hints, the account of a game's energy, and the audit of a bot's map."""
