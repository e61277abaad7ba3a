"""The cheapest routes through a map."""
