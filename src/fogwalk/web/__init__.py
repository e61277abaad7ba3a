"""The site that `fogwalk serve` opens, and the viewer that `replay --html` writes."""
