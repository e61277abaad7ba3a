"""A game as a conversation. The model is told the rules and its percepts, and never the world."""

from dataclasses import replace
from typing import Any, cast

from inspect_ai.model import ChatMessageUser, ModelOutput
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import LimitExceededError, StoreModel
from pydantic import Field

from fogwalk.catalog import find_rules, rules_in_prose
from fogwalk.core.files.record_file import from_json
from fogwalk.core.game import Briefing, Game
from fogwalk.core.grid import Cell, Size
from fogwalk.core.notes import MAX_TEXT, NO_NOTES
from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.llm.replies import read_action, read_safe_cells
from fogwalk.rl.endings import with_ending
from fogwalk.rl.observers import action_names, find_observer
from fogwalk.rl.observers.base import Narrator

TRIES = 3  # after this many unclear replies in a row, the game stops
ASK_SAFE = (
    'Before that, on a line such as "Safe: (7,8) (9,7)" or "Safe: none", list every cell that you have not'
    " visited, that is next to a visited one, and that certainly holds no pit and no live wumpus."
)


class Progress(StoreModel):
    """What the model has done so far. Inspect keeps it in the log, and the scorer reads it."""

    actions: list[str] = Field(default_factory=list)
    replies: list[str] = Field(default_factory=list)  # for each action, the reply that chose it
    safe_cells: list[list[Cell]] = Field(default_factory=list)  # for each action, as the model counts cells
    invalid: int = 0
    tokens: int = 0
    ended: str = ""  # why; it stays empty if an error or a time limit cut the conversation short


def start_of(state: TaskState) -> Record:
    """A sample's rules and world, and any actions that were taken before the model's first."""
    return from_json(state.metadata["start"], find_rules)


def record_of(state: TaskState) -> Record:
    """The game so far, with the model's words as its notes."""
    start, progress = start_of(state), state.store_as(Progress)
    cell = start.final().briefing().cell
    notes = [
        Notes({cell(label): ("safe",) for label in labels}, text=reply[-MAX_TEXT:])
        for reply, labels in zip(progress.replies, progress.safe_cells, strict=True)
    ]
    return replace(
        start,
        bot=str(state.model),
        actions=(*start.actions, *progress.actions),
        notes=(*[NO_NOTES] * len(start.actions), *notes),
    )


def opening(start: Record, max_calls: int, audit: bool) -> str:
    """The first message: the rules, how to reply, and the game so far."""
    briefing = start.final().briefing()
    narrator, rules = _narrator(briefing), briefing.rules
    prose = rules_in_prose(rules.with_options(size=briefing.size))
    lines = [line for line in prose.splitlines() if "your program" not in line]  # a model cannot crash
    lines += ["", "## How to reply", "", _how_to_reply(briefing, audit)]
    if not start.actions:
        lines.append(f"You have {max_calls} replies. If you use them up, the game stops where it is.")
    lines += ["", "## The game", ""]
    if rules.FAMILY == "maze":
        lines.append(narrator.introduction())
    else:
        lines.append("You start on ({},{}).".format(*briefing.label(briefing.start)))
    for action, game in zip((None, *start.actions), start.replay(), strict=True):
        report = narrator.report(action, game.percept)
        lines.append(f"You chose {action}. {report}" if action else report)
    return "\n".join([*lines, "What do you do now?"])


@solver
def play(max_calls: int, single: bool, audit: bool) -> Solver:
    """Ask for one action after another. A provider's error is left to Inspect, which retries it."""

    async def converse(state: TaskState, generate: Generate, progress: Progress) -> str:
        game, unclear = start_of(state).final(), 0
        briefing = game.briefing()
        narrator = _narrator(briefing)
        for _ in range(max_calls):
            output = (await generate(state)).output
            if output.stop_reason == "model_length":
                return "the model's context is full"
            if output.error or output.stop_reason == "content_filter":
                raise RuntimeError(f"the provider gave no reply: {output.error or output.stop_reason}")
            if action := _take(output, game, progress, audit):
                unclear, answer = 0, narrator.report(action, game.percept)
            else:
                progress.invalid += 1
                unclear, answer = unclear + 1, f"That was not clear. {_how_to_reply(briefing, audit)}"
            if game.outcome is not None:
                state.messages.append(ChatMessageUser(content=with_ending(answer, game)))
                return str(game.outcome)
            if action and single:
                return "answered"
            if unclear == TRIES:
                return f"{TRIES} unclear replies in a row"
            state.messages.append(ChatMessageUser(content=answer))
        return f"the limit of {max_calls} calls"

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        progress = state.store_as(Progress)
        try:
            progress.ended = await converse(state, generate, progress)
        except LimitExceededError as error:
            if error.type not in ("time", "working"):  # those measure the provider too
                progress.ended = f"Inspect's {error.type} limit"
            raise
        finally:
            progress.tokens = state.token_usage
        return state

    return solve


def _take(output: ModelOutput, game: Game, progress: Progress, audit: bool) -> str | None:
    """Carry out the action of a clear reply, and give its name."""
    reply, rules = output.completion, game.rules
    action = read_action(reply, {*rules.actions, *action_names(rules)})
    safe_cells = read_safe_cells(reply) if audit else []
    if action is None or safe_cells is None or output.stop_reason == "max_tokens":
        return None  # a reply that was cut off may not have come to its conclusion
    game.step(action)
    progress.actions = [*progress.actions, action]
    progress.replies = [*progress.replies, reply]
    progress.safe_cells = [*progress.safe_cells, safe_cells]
    return action


def _how_to_reply(briefing: Briefing, audit: bool) -> str:
    text = (
        'Choose one action in each reply. You may think first. End with a line "Action: " and then one of:'
        f" {', '.join(briefing.rules.actions)}."
    )
    return f"{text} {ASK_SAFE}" if audit else text


def _narrator(briefing: Briefing) -> Narrator:
    observer: Any = find_observer(briefing.rules, "text")
    return cast(Narrator, observer(briefing, briefing.size or Size(0, 0)))
