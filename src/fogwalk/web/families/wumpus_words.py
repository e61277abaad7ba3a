"""What the site tells a player of a Wumpus game. Every figure comes from the rules."""

from fogwalk.core.game import Game
from fogwalk.core.grid import Cell
from fogwalk.web.families.commentary import Commentator, points
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.player import Player, advance, new_player, shot_heading, step_target
from fogwalk.wumpus.rules.world import Sensed


def guide(rules: WumpusRules) -> list[tuple[list[str], str, str]]:
    """The legend: some pictures, their name, and what they mean."""
    scoring, placement = rules.scoring, rules.placement
    has_rival = rules.MAX_PLAYERS > 1
    kills = "It kills you" if has_rival else _priced("It kills", scoring.death)
    fall = kills if rules.movement.pit_kills else _priced("It traps you", scoring.pit)
    wumpus = "the wumpus" if placement.most("wumpus") == 1 else "a wumpus"
    moves = ""
    if every := rules.movement.wumpus_moves_every:
        moves = ", and moves after every " + ("action" if every == 1 else f"{every} actions")
    gold = "the gold" if placement.most("gold") == 1 else "gold"
    where = "next door" if rules.sensors.glitter_beside_gold else "here"
    worth = "" if has_rival else f" It is worth {points(scoring.prize)}."
    rows = {
        "pit": (["breeze", "pit"], "Breeze", f"a pit is next door. {fall}."),
        "wumpus": (["stench", "wumpus"], "Stench", f"{wumpus} is next door. {kills}{moves}."),
        "gold": (["glitter", "gold"], "Glitter", f"{gold} is {where}.{worth}"),
    }
    legend = [rows[thing] for thing in ("pit", "wumpus", "gold") if placement.most(thing) != 0]
    if has_rival:
        legend.append((["start"], "Doors", "only yours, at the top left, lets you out."))
    return legend


def scores(rules: WumpusRules) -> list[tuple[str, str]]:
    """What adds to the score, and how much in all."""
    if rules.MAX_PLAYERS > 1:
        return []
    scoring, ending, actions = rules.scoring, rules.ending, rules.actions
    has_arrow, can_climb_out = rules.arrows.count != 0, ending.can_leave and "climb" in actions
    named = {"A step": "forward", "A turn": "left", "Doing nothing": "no-op"}
    amounts = {
        name: scoring.of_action(action)
        for name, action in named.items()
        if action in actions and scoring.of_action(action) != scoring.action
    }
    if has_arrow and scoring.shot:
        amounts["Shooting an arrow"] = scoring.action + scoring.shot
    amounts["Any other action" if amounts else "Any action"] = scoring.action
    events = {
        "Killing a wumpus": scoring.kill if has_arrow else 0,
        "Falling into a pit": 0 if rules.movement.pit_kills else scoring.pit,
        "Picking up a gold": scoring.pickup,
        "Each gold brought home" if ending.won_by == "leaving" else "Each gold at the end": scoring.gold,
        "Climbing out": scoring.leave if can_climb_out else 0,
        "Dying": scoring.death,
    }
    amounts |= {event: amount for event, amount in events.items() if amount}
    return [(name, points(amount) if amount else "free") for name, amount in amounts.items()]


def _priced(words: str, amount: float) -> str:
    return f"{words} ({points(amount)})" if amount else words


class WumpusCommentator(Commentator):
    game: WumpusGame

    def __init__(self, game: Game, seat: int, rules: WumpusRules) -> None:
        super().__init__(game, seat)
        briefing = game.briefing(seat)
        self.rules, self.size, self.start = rules, briefing.size, briefing.start
        self.percept = self.game.percept_of(seat)
        self.player = advance(rules, new_player(rules, self.start), "", self.percept, self.size)
        self.score = game.result(seat).score

    def after(self, action: str) -> str:
        before, sensed_before, score = self.player, self.percept, self.score
        self.percept, self.score = self.game.percept_of(self.seat), self.game.result(self.seat).score
        self.player = advance(self.rules, before, action, self.percept, self.size)
        if action.startswith("shoot"):
            news = self._shot(action, before, sensed_before)
        elif action == "forward" or action in self.rules.movement.compass:
            news = self._walk(before)
        else:
            news = self._other(action, before)
        return news and _priced(news, self.score - score)

    def warnings(self) -> dict[str, str]:
        rules, player, ending = self.rules, self.player, self.rules.ending
        found = {}
        can_leave = ending.can_leave and player.cell == self.start and not player.in_pit
        if ending.leave_anywhere:
            found[ending.leave_action] = "ends your game"
        elif can_leave and not player.golds:
            found[ending.leave_action] = "ends your game with no gold"
        elif can_leave and player.golds != rules.placement.count("gold"):
            found[ending.leave_action] = "ends your game, though more gold may be left"
        if rules.movement.wall_kills and self.size:
            for action in rules.movement.compass:
                if (cell := step_target(rules, player, action)) and not self.size.holds(cell):
                    found[action] = "drives off the board and ends your game"
        return found

    def _walk(self, before: Player) -> str:
        now = self.player
        if before.in_pit:
            return "You are in a pit. Climb out of it before you walk."
        if now.cell == before.cell:
            return "You walked into a wall, and stayed where you were."
        if now.in_pit:
            return "You fell into a pit. Climb to get out of it."
        if now.golds > before.golds:
            return f"You picked up the gold. Carry it back to {self._home()}."
        if now.cell in self._other_doors():
            return f"This is your colleague's door. Only {self._home()}, lets you out."
        return ""

    def _shot(self, action: str, before: Player, sensed_before: Sensed) -> str:
        sensors = self.rules.sensors
        if shot_heading(self.rules, before, action) is None:
            return "You have no arrow to shoot."
        if sensors.scream:
            is_kill = getattr(self.percept, "scream", False)
        elif sensors.death_told and not getattr(sensed_before, "wumpus_dead", True):
            is_kill = getattr(self.percept, "wumpus_dead", False)
        else:
            return "You shot an arrow. Under these rules, a kill makes no sound."
        return "Your arrow killed a wumpus." if is_kill else "Your arrow missed."

    def _other(self, action: str, before: Player) -> str:
        ending = self.rules.ending
        if action == "grab":
            return "You picked up the gold." if before.on_gold else "There is no gold here to grab."
        if action != ending.leave_action or ending.leave_anywhere:
            return ""
        if before.in_pit:
            return "You climbed out of the pit."
        if ending.can_leave:
            return f"Nothing happened. You can {action} only at {self._home()}."
        return "There is no pit to climb out of, and this cave has no way out."

    def _home(self) -> str:
        if self.rules.MAX_PLAYERS > 1:
            return f"your own door, at {self.rules.name_of(self.start)}"
        return f"the start, {self.rules.name_of(self.start)}"

    def _other_doors(self) -> set[Cell]:
        if self.size is None or self.rules.MAX_PLAYERS == 1:
            return set()
        return set(self.rules.doors(self.size)) - {self.start}
