"""How a belief is worked out: the prior, and the cases into which the fitting boards are sorted."""
