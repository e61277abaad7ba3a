"""Commands that make, draw and solve worlds."""
