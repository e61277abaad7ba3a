"""The numbers of WSU's actions, for agents that come without them."""

GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT, CLIMB = range(6)
