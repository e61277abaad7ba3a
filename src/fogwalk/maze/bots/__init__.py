"""Bots that map a maze."""
