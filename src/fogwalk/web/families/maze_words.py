"""What the site tells a player of a maze game. Every figure comes from the rules."""

from fogwalk.core.words import plural
from fogwalk.maze.rules import amazebot_2012, micromouse
from fogwalk.maze.rules.amazebot import BUMP
from fogwalk.maze.rules.base import STOP, MazeGame, MazeRules
from fogwalk.web.families.commentary import Commentator


def guide(rules: MazeRules) -> list[tuple[list[str], str, str]]:
    """The legend: some pictures, their name, and what they mean."""
    if rules.SCORES_BEST_RUN:
        share = f"{micromouse.TOTAL_SHARE:.0%}"
        return [(["goal"], "Score", f"your cheapest run from start to goal, plus {share} of all you did.")]
    bumps = f"a bump into a wall costs {BUMP}"
    if "sprint" in rules.actions:
        bumps += f", and a crashed sprint {amazebot_2012.SPRINT_BUMP}"
    legend = [
        (["goal"], "Score", "the battery that is left when you get there."),
        ([], "Costs", f"each button shows its own, but {bumps}."),
    ]
    if rules.HAS_RECHARGER:
        legend.append((["recharger"], "Recharger", f"pick it up for {amazebot_2012.RECHARGE:,} more."))
    return legend


def scores(rules: MazeRules) -> list[tuple[str, str]]:
    """What a mouse's actions cost. Under the other rules, each button shows its price."""
    if not rules.SCORES_BEST_RUN:
        return []
    unit = 2 if rules.options["half_steps"] else 1
    moves = {f"Forward {cells}": f"{micromouse.effective(unit * cells):g}" for cells in (1, 2, 3, 5)}
    others = {"A reset": f"{micromouse.RESET_PENALTY}", "Never reaching the goal": f"{micromouse.UNSOLVED:,}"}
    return list(({"A turn": "1"} | moves | others).items())


class MazeCommentator(Commentator):
    game: MazeGame

    def __init__(self, game: MazeGame, seat: int) -> None:
        super().__init__(game, seat)
        self.tile, self.spent, self.best_run = game.tile, game.spent, game.best_run

    def after(self, action: str) -> str:
        game = self.game
        news = self._mouse(action) if game.rules.SCORES_BEST_RUN else self._robot(action)
        cost = game.spent - self.spent
        self.tile, self.spent, self.best_run = game.tile, game.spent, game.best_run
        return f"{news} That cost {cost:g}." if news and game.bumped and cost else news

    def warnings(self) -> dict[str, str]:
        if self.game.best_run is None:
            return {STOP: "ends your game before you have reached the goal"}
        return {STOP: "ends your game and keeps your score"}

    def _mouse(self, action: str) -> str:
        game = self.game
        if game.bumped:
            return "A wall is in the way." if game.tile == self.tile else "You crashed into a wall."
        if action == "reset":
            return f"You are back on the start. Your next run costs {game.penalty} more."
        if game.best_run != self.best_run:
            return f"That run cost {game.best_run:g}. Go back for a better one, or Stop to finish."
        return ""

    def _robot(self, action: str) -> str:
        percept = self.game.percept
        if action == "scan":
            if percept.count is None or percept.count < 0:
                return f"No recharger is within {amazebot_2012.SCAN_RANGE} cells."
            return (
                f"The recharger is {plural(percept.count, 'cell')} away."
                if percept.count
                else "The recharger is here."
            )
        if action == "pick up":
            return "You picked up the recharger." if percept.ok else "There is no recharger here."
        if action == "sprint" and percept.ok is False:
            return f"Your sprint hit a wall after {plural(percept.count, 'cell')}."
        if action == "look far" and percept.count is not None:
            return f"The next wall is after {plural(percept.count, 'cell')}."
        if percept.ok is False and not action.startswith("look"):
            return "You bumped into a wall, and stayed where you were."
        return ""
