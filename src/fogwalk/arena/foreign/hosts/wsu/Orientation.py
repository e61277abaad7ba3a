"""The numbers of WSU's headings, for agents that come without them."""

RIGHT, UP, LEFT, DOWN = range(4)
