"""The Wumpus games: the cave, the robot's board and the race."""
