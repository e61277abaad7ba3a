"""What follows from the percepts: facts, knowledge, odds, proofs, reasons and routes."""
