"""What follows from the percepts: facts, knowledge, odds, explanations and routes."""
