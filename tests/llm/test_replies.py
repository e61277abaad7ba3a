import pytest

from fogwalk.catalog import find_rules
from fogwalk.llm.replies import read_action, read_safe_cells
from fogwalk.rl.observers import action_names

CAVE = find_rules("classic").actions


@pytest.mark.parametrize(
    "reply",
    [
        *("left", "Left.", "  LEFT!\r\n", "**Left**", "`left`", "_left_", '"left"', "[left]", "<left>"),
        *("- left", "1. Left", "### Left", "```\nleft\n```", "```text\nleft\n```", "left()", "TURN_LEFT"),
        *("Action: left", "**Action:** `Left`", "**Action**: left.", "ACTION = left", "Action:\n\nleft"),
        *("<action>left</action>", "<b>Left</b>", r"$\boxed{\text{left}}$", "Final answer: turn left"),
        '```json\n{"reason": "forward is risky", "action": "left"}\n```',
        '{"action": "left", "reason": "I do not go forward"}',
        "<think>Forward? No. Action: shoot</think>Left",
        "Action: forward\nWait, there is a breeze.\nAction: left",
        "Last action: forward. I'll turn left.",
        "Action: left\nThat way I can go forward next.",
        "Action: left (to face north)",
        "I will turn left.",
        "I’ll turn to the left now",
        "Turning left.",
        "Going forward would be risky, so I should turn left.",
        "I could go forward or shoot. The safest move is to turn left.",
        "I won't go forward. Left.",
        "I should go forward... no, there is a breeze.\n\nleft",
        "Left. There may be a pit on my right.",
        "Left, because forward is a wall.",
        "Right, let's turn left.",
    ],
)
def test_an_ordinary_reply_is_read(reply):
    assert read_action(reply, CAVE) == "left"


@pytest.mark.parametrize(
    "reply",
    [
        *("", "...", "I like caves.", "lefty", "0", "jump", "Action: jump", "Action:", "Left?", "forward 3"),
        *("left or right", "Left, or right", "left, then forward", "left\nforward", "left and shoot"),
        *("Action: left/right", "Action: forward, left, right, shoot, grab, climb", "Maybe left."),
        "I will turn left. Then I will go forward.",
        "I have one arrow left.",
        "That's right.",
        "Right, let me think about it.",
        "There is a pit to the left.",
        "Do not go forward.",
        "I don't think I should shoot.",
        "If there is no breeze, go forward.",
        "Forward is dangerous.",
        "You take the gold and climb in the dark.",
        "It is dark. The next step is to shoot a wumpus. It will fall. I like that. Caves are cold.",
        "Forward into a pit would kill me.",
        "<think>I will go forward",
    ],
)
def test_an_unclear_reply_is_not_guessed(reply):
    assert read_action(reply, CAVE) is None


@pytest.mark.parametrize("name", ["classic", "uic", "robot", "amazebot", "amazebot-2012", "micromouse"])
def test_every_action_is_told_from_those_that_it_contains(name):
    rules = find_rules(name)
    actions = {*rules.actions, *action_names(rules)}
    for action in actions:
        for form in "{}.", "Action: **{}**", "I will {}":
            assert read_action(form.format(action.title()), actions) == action


def test_a_command_may_have_an_object():
    replies = "Grab the gold!", "I climb out.", "Shoot my arrow at the wumpus", "Move forward to (2,1)."
    assert [read_action(reply, CAVE) for reply in replies] == ["grab", "climb", "shoot", "forward"]


@pytest.mark.parametrize(
    ("reply", "cells"),
    [
        ("Safe: (1,2) (2,1)\nAction: left", [(1, 2), (2, 1)]),
        ("**Safe cells:** [1, 2], [12,1].\nUnsafe: (3,3)\nNot safe: (4,4)", [(1, 2), (12, 1)]),
        ("SAFE: None.", []),
        ("Safe: (1,2) but not (2,1)", None),
        ("Safe: I wonder", None),
        ("(1,2) may be safe", None),
    ],
)
def test_safe_cells_are_read(reply, cells):
    assert read_safe_cells(reply) == cells
