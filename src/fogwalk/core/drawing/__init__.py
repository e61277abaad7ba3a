"""Drawing a Scene, in a terminal or as SVG."""
