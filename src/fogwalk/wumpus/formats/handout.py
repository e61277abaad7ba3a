"""The rules of a Wumpus game in plain prose, for a handout. Every sentence comes from the rules' values."""

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.base import PLURALS, WumpusRules
from fogwalk.wumpus.rules.race import MAX_IDLE_TURNS
from fogwalk.wumpus.rules.variant import THINGS, Thing

Sections = dict[str, list[str]]  # each heading, and the points below it


def handout(rules: WumpusRules) -> Sections:
    return _HANDOUTS[rules.GAME](rules)


def _cave(rules: WumpusRules) -> Sections:
    return {
        "The cave": _board(rules),
        "What you sense": _senses(rules),
        "What you can do": _actions(rules),
        "Dangers": _dangers(rules),
        "How the game ends": _endings(rules),
        "The score": _scores(rules),
    }


def _board(rules: WumpusRules) -> list[str]:
    placement = rules.placement
    start = rules.name_of(placement.start) if placement.start else "a random cell"
    told = "You are told its size." if rules.sensors.size_told else "You are not told its size."
    points = [
        f"The cave is a grid of {_sizes(rules)} {told}",
        "Cell (1,1) is at the bottom left. The first number grows to the east, and the second to the north.",
        f"You start on {start}, facing {rules.movement.heading}.",
        *(_placing(rules, thing) for thing in THINGS),
    ]
    if placement.pits_in_square:
        points.append("If the cave is not square, pits lie only in the largest square at its bottom left.")
    if placement.gold_on_start:
        points.append("Gold may lie on your start, but no pit or wumpus is placed there.")
    else:
        points.append("Nothing is placed on your start.")
    pairs = {
        "A wumpus {} be placed in a pit.": placement.may_share("wumpus", "pit"),
        "Gold {} lie in a pit.": placement.may_share("gold", "pit"),
        "A wumpus {} be placed on gold.": placement.may_share("wumpus", "gold"),
    }
    return [*points, " ".join(text.format("may" if may else "may not") for text, may in pairs.items())]


def _sizes(rules: WumpusRules) -> str:
    sizes = [(rules.size, 1)] if rules.size else rules.placement.sizes
    if len(sizes) == 1:
        return f"{sizes[0][0]} cells."
    by_chance: dict[float, list[Size]] = {}
    for size, weight in sizes:
        by_chance.setdefault(weight / sum(each for _, each in sizes), []).append(size)
    groups = [
        f"{_percent(chance)} {'for each of' if len(group) > 1 else 'for'} {', '.join(map(str, group))}"
        for chance, group in by_chance.items()
    ]
    return f"cells whose size is drawn for each game: {'; '.join(groups)}."


def _placing(rules: WumpusRules, thing: Thing) -> str:
    count = rules.placement.count(thing)
    if count is None:
        chance = rules.chance(thing, rules.placement.sizes[0][0])
        what = "gold" if thing == "gold" else f"a {thing}"
        return f"Each cell that may hold {what} has one with a chance of {_percent(chance)}."
    if count == 0:
        return "There is no gold." if thing == "gold" else f"There are no {PLURALS[thing]}."
    if count == 1:
        return f"There is one {thing}, on a random cell."
    return f"There are {count} {PLURALS[thing]}, on different random cells."


def _senses(rules: WumpusRules) -> list[str]:
    sensors = rules.sensors
    own_cell = ", and in its own cell" if sensors.stench_on_wumpus else ""
    corpse = "A dead wumpus still smells." if sensors.corpse_smells else "A dead wumpus does not smell."
    points = [
        "You sense only in the cell where you are. Cells are next to each other if they share a side.",
        "You feel a **breeze** next to a pit.",
        f"You smell a **stench** next to a wumpus{own_cell}. {corpse}",
        "You see a **glitter** in a cell with gold, until you grab the gold.",
        "You feel a **bump** after walking into a wall." if sensors.bump else "You do not feel walls.",
        "You hear a **scream** after killing a wumpus." if sensors.scream else "You do not hear a kill.",
    ]
    if not rules.movement.pit_kills:
        points.append("You know when you are **in a pit**.")
    if sensors.death_told:
        points.append("Once you have killed a wumpus, you are told so on every turn.")
    return points


def _actions(rules: WumpusRules) -> list[str]:
    climbs = []
    if not rules.movement.pit_kills:
        climbs.append("takes you out of a pit, and leaves you on the pit's cell")
    if rules.ending.can_leave:
        climbs.append("leaves the cave, if you are on your start")
    meanings = {
        "forward": "moves you one cell ahead. If a wall is there, you stay where you are.",
        "left": "turns you a quarter turn to the left.",
        "right": "turns you a quarter turn to the right.",
        "shoot": _shooting(rules),
        "grab": "picks up the gold in your cell, if there is any.",
        "climb": f"{'. It also '.join(climbs)}. Anywhere else it does nothing.",
        "no-op": "does nothing.",
    }
    return [f"`{action}` {meanings[action]}" for action in rules.actions]


def _shooting(rules: WumpusRules) -> str:
    count, reach = rules.arrows.count, rules.arrows.reach
    if count == 0:
        return "does nothing, as you have no arrows."
    flight = "until it meets a wall" if reach is None else f"at most {_counted(reach, 'cell')}"
    text = f"sends an arrow straight ahead. It flies {flight}, and kills the first live wumpus in its way."
    if count is None:
        return f"{text} You never run out of arrows."
    return f"{text} You have {_counted(count, 'arrow')}. With none left, shooting does nothing."


def _dangers(rules: WumpusRules) -> list[str]:
    points = ["You die if you enter the cell of a live wumpus. A dead one is harmless."]
    if rules.movement.pit_kills:
        points.append("You die if you enter a pit.")
    else:
        points.append("A pit does not kill you, but you cannot go forward again until you climb out of it.")
    if every := rules.movement.wumpus_moves_every:
        when = "After each of your actions" if every == 1 else f"After every {every} of your actions"
        points.append(
            f"{when}, each live wumpus steps to a random cell next to it. Pits do not harm it,"
            " and wumpuses may meet in one cell. You die if one steps into your cell."
        )
    else:
        points.append("Wumpuses do not move.")
    return points


def _endings(rules: WumpusRules) -> list[str]:
    ending, points = rules.ending, []
    wins = {
        "any gold": "you grab any gold",
        "all gold": "you have grabbed all the gold",
        "all gold and wumpuses": "you have grabbed all the gold and killed every wumpus",
    }
    if ending.won_by in wins:
        points.append(f"You win as soon as {wins[ending.won_by]}.")
    if ending.can_leave:
        points.append("The game ends when you climb out. If you carry gold then, you have won.")
    points.append("The game ends when you die.")
    if ending.min_score is not None:
        points.append(f"The game ends when your score falls below {ending.min_score:,}.")
    return points + _action_limit(rules)


def _action_limit(rules: WumpusRules) -> list[str]:
    limit = rules.ending.max_actions
    if limit == "by area":
        return ["The game ends after 1,000 actions, or after 20 actions for each cell if that is more."]
    return [] if limit is None else [f"The game ends after {_counted(limit, 'action')}."]


def _scores(rules: WumpusRules) -> list[str]:
    scoring, ending = rules.scoring, rules.ending
    paid = ["carry out of the cave"] if ending.can_leave else []
    if ending.won_by != "leaving":
        paid.append("hold when you win")
    amounts = {
        "every action, even one that does nothing": scoring.action,
        "each `forward`, even a blocked one": scoring.move,
        "each turn": scoring.turn,
        "each `no-op`": scoring.no_op if "no-op" in rules.actions else 0,
        "each arrow that you shoot": scoring.shot if rules.arrows.count != 0 else 0,
        "each wumpus that you kill": scoring.kill,
        "each fall into a pit": 0 if rules.movement.pit_kills else scoring.pit,
        "each gold, as soon as you pick it up": scoring.pickup,
        f"each gold that you {' or '.join(paid)}": scoring.gold,
        "climbing out of the cave": scoring.leave if ending.can_leave else 0,
        "dying": scoring.death,
    }
    return [
        "You start with 0 points. All the amounts below that apply to an action are added together.",
        *(f"{amount:+,} for {what}." for what, amount in amounts.items() if amount),
        f"If your program crashes or breaks a limit, the game ends and {scoring.forfeit:+,} is added.",
    ]


def _robot(rules: WumpusRules) -> Sections:
    scoring = rules.scoring
    return {
        "The board": [
            f"The board is a grid of {_sizes(rules)} You start on (1,1), at the bottom left, which is empty.",
            "A cell holds at most one thing. One cell has the gold, and one the wumpus.",
            f"Each other cell is a pit with a chance of {_percent(rules.pits)}.",
        ],
        "What you sense": [
            "You get a reading at the start and after every action. It is the sum of these numbers.",
            "1, a **breeze**, if a pit is in a cell that shares a side with yours.",
            "2, a **stench**, if the live wumpus is in such a cell.",
            "4, a **glitter**, if the gold is in such a cell.",
            "8, **gold**, if the gold is in your cell. You pick it up at once, and no longer sense it.",
        ],
        "What you can do": [
            "`north`, `east`, `south` and `west` move you one cell.",
            "`shoot north` and so on use your one arrow. It kills the wumpus only in the very next cell.",
            "`stop` gives up if you are on the start. Anywhere else it does nothing.",
        ],
        "How the game ends": [
            "You win when you are back on the start with the gold.",
            "You die if you enter a pit or the live wumpus's cell, or if you leave the board.",
            *_action_limit(rules),
        ],
        "The score": [
            f"{scoring.action:+,} for every action.",
            f"{scoring.prize:+,} for winning.",
            f"{scoring.death:+,} for dying, and for a program that crashes or breaks a limit.",
        ],
    }


def _race(rules: WumpusRules) -> Sections:
    fair = "Neither start has a breeze or a stench, and both players have about equally far to go."
    return {
        "The office": [
            f"The office is a grid of {_sizes(rules)} You start at the bottom right.",
            "Your rival starts at the top left and moves first. Then you take turns.",
            "One cell has the paycheck, and one has Trudy. They do not move.",
            f"Each cell but the two starts is a black hole with a chance of {_percent(rules.pits)}.",
            "The office may favour one player." if rules.options["wild"] else fair,
        ],
        "What you sense": [
            "You feel a **breeze** in a cell that shares a side with a black hole.",
            "You smell a **stench** in a cell that shares a side with Trudy's.",
            "You see a **glitter** when you find the paycheck, and you pick it up at once.",
            "You feel a **bump** after walking into a wall.",
            "You cannot sense your rival, and you do not block each other.",
        ],
        "What you can do": [
            "`up`, `down`, `left` and `right` move you one cell. There are no arrows.",
            "`give up` ends your part in the race.",
        ],
        "How the game ends": [
            "You win by carrying the paycheck back to your start and out of its door.",
            "You die if you enter a black hole or Trudy's cell. Your rival then plays on.",
            "It is a draw if the player with the paycheck dies or gives up, or if nobody is left playing.",
            f"It is also a draw after {MAX_IDLE_TURNS} turns in which nobody entered a new cell"
            " or carried the paycheck nearer home.",
        ],
        "The score": ["+1 for a win, 0 for a draw, and -1 for losing or dying."],
    }


def _percent(chance: float) -> str:
    return f"{100 * chance:.4g}%"


def _counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count:,} {noun}s"


_HANDOUTS = {"cave": _cave, "robot": _robot, "race": _race}
