from fogwalk import Bot


class Timid(Bot):
    """Walks east while it senses nothing. Then it grabs what is there and goes home."""

    def __init__(self, briefing):
        super().__init__(briefing)
        self.distance = 0  # cells between the bot and the start
        self.plan = []  # the actions that take it home

    def act(self, percept):
        if self.plan:
            return self.plan.pop(0)
        if percept.bump:
            self.distance -= 1  # the last step hit a wall, so the bot did not move
        if percept.breeze or percept.stench or percept.glitter or percept.bump:
            self.plan = ["left", "left"] + ["forward"] * self.distance + ["climb"]
            return "grab"
        self.distance += 1
        return "forward"
