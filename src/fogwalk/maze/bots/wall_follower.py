"""The oldest way through a maze. It fails where the goal stands clear of the wall that it follows."""

from collections.abc import Iterator

from fogwalk.maze.bots.explorer import Explorer


class WallFollower(Explorer):
    """Walks until it meets a wall, then keeps that on its left. It gives up when it has come full circle."""

    def explore(self) -> Iterator[str]:
        heading = self.map.heading
        while not self.map.at_goal and (yield from self.look(heading)):
            yield from self.move(heading)
        heading = heading.right
        walked = set()
        while not self.map.at_goal and (self.map.cell, heading) not in walked:
            walked.add((self.map.cell, heading))
            for way in (heading.left, heading, heading.right, heading.back):
                if (yield from self.look(way)):
                    yield from self.move(way)
                    heading = way
                    break
