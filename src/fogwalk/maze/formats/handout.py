"""The rules of a maze game in plain prose, for a handout."""

from fogwalk.maze.rules import amazebot_2012, micromouse
from fogwalk.maze.rules.amazebot import BUMP, AmazebotRules
from fogwalk.maze.rules.base import MazeRules

Sections = dict[str, list[str]]  # each heading, and the points below it

_MEANINGS = {
    **{way: f"moves you one cell {way}" for way in ("north", "east", "south", "west", "forward", "backward")},
    **{
        f"look {way}": f"tells whether the cell to the {way} is floor"
        for way in ("north", "east", "south", "west", "left", "right")
    },
    "look ahead": "tells whether the cell ahead is floor",
    "look far": "counts the floor cells ahead, up to the next wall",
    "left": "turns you a quarter turn to the left",
    "right": "turns you a quarter turn to the right",
    "around": "turns you around",
    "wait": "does nothing",
    "sprint": f"moves you up to {amazebot_2012.SPRINT} cells ahead, and tells how far you got",
    "scan": f"gives the distance to the recharger, or -1 if it is more than {amazebot_2012.SCAN_RANGE}",
    "pick up": f"adds {amazebot_2012.RECHARGE:,} to your energy if the recharger is in your cell, only once",
    "position": "tells which cell you are in",
    "next position": "tells which cell is ahead",
    "direction": "tells which way you face",
    "stop": "gives up",
}


def handout(rules: MazeRules) -> Sections:
    return _amazebot(rules) if isinstance(rules, AmazebotRules) else _micromouse(rules)


def _amazebot(rules: AmazebotRules) -> Sections:
    actions = [f"`{action}` {_MEANINGS[action]}. It costs {cost}." for action, cost in rules.PRICES.items()]
    actions.append(f"A move into a wall leaves you where you are, and costs {BUMP} instead.")
    endings = [
        "You win as soon as you enter any cell of the goal.",
        "An action that costs more energy than you have is not carried out, and ends the game.",
    ]
    if "sprint" in rules.PRICES:
        actions.append(f"A sprint that a wall stops costs {amazebot_2012.SPRINT_BUMP} instead.")
    if "wait" in rules.PRICES:
        endings.append(
            f"The game also ends after {rules.battery + amazebot_2012.RECHARGE:,} actions,"
            " plus one for each cell of the maze and of its border."
        )
    return {
        "The maze": [
            f"The maze is a grid of {rules.size or rules.USUAL_SIZE} cells. Each cell is floor or wall.",
            "Everything outside the grid is wall. Cell (0,0) is at the top left.",
            f"The goal is a room of {rules.ROOM}x{rules.ROOM} cells.",
            "You are told where you start and where the goal is, but nothing about the walls.",
            f"Your battery starts with {rules.battery:,} units of energy.",
        ],
        "What you can do": actions,
        "How the game ends": endings,
        "The score": ["Your score is the energy that is left when you reach the goal, or 0 if you do not."],
    }


def _micromouse(rules: MazeRules) -> Sections:
    unit = "half steps" if rules.options["half_steps"] else "cells"
    return {
        "The maze": [
            f"The maze is a grid of {rules.size or '16x16'} cells, with thin walls between some of them.",
            "You start at the bottom left, facing north. The goal is in the centre.",
            "You always sense, at no cost, how far you could go in each of eight directions.",
        ],
        "What you can do": [
            "`forward` moves you one cell ahead, and `forward N` moves you N cells.",
            "`half` and `half N` move you in half steps.",
            "A move that would hit a wall or a post goes as far as it can, and you are told that it crashed.",
            "`left` and `right` turn you a quarter turn. `left 45` and `right 45` turn you half as far.",
            f"`reset` puts you back on the start. Your next run then costs {micromouse.RESET_PENALTY} more.",
            "`stop` ends the game. It also ends after 1,000 actions plus 40 for each cell.",
        ],
        "The score": [
            "A lower score is better.",
            "A run begins when you leave the start. It ends when you stop in the goal or on the start.",
            f"A turn costs 1. A move of d {unit} costs d if d is at most 2, and d/2 + 1 if it is longer.",
            f"Your score is the cost of your best run to the goal, plus {micromouse.TOTAL_SHARE:.0%}"
            " of the cost of everything that you did.",
            f"If you never reach the goal, your score is {micromouse.UNSOLVED:,}.",
        ],
    }
