"""What a bot can know of a maze from its percepts."""
