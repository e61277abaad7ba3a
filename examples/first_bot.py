from fogwalk import Bot


class Timid(Bot):
    """Walks east while all is quiet, then goes home, with the gold if it came upon it."""

    walked, plan = 0, None

    def act(self, percept):
        self.walked -= percept.bump
        if self.plan is None and any(percept):
            self.plan = ["grab", "left", "left"] + ["forward"] * self.walked + ["climb"]
        self.walked += 1
        return self.plan.pop(0) if self.plan else "forward"
