"""A game in a notebook: a picture for each step, and a slider. Where scripts are off, one step shows."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import TYPE_CHECKING, NamedTuple

from fogwalk.core.drawing.svg import draw_svg, shared_art
from fogwalk.core.errors import printable
from fogwalk.core.game import Game
from fogwalk.core.scene import Notes, Point, Scene

if TYPE_CHECKING:
    from fogwalk.core.audit.report import Audit
    from fogwalk.core.trace import Step, Trace

MAX_STEPS = 300
MAX_LINES_LISTED = 12
MAX_CELLS = 100_000  # over all the steps shown, as a notebook keeps every picture in its file

_COLOURS = {"warning": "#c26a00", "finding": "#d03030", "review": "#d03030"}
_SHOW = (
    "[...this.parentNode.nextSibling.children].forEach((frame, index) => frame.hidden = index != this.value)"
)
_MOVE = "const slider = this.parentNode.lastChild; slider.{}(); slider.oninput()"


class Comment(NamedTuple):
    """What a review says of a step."""

    text: str
    route: Sequence[Point] = ()  # drawn in place of the bot's own


def trace_html(trace: Trace, summary: str = "", comments: Mapping[int, Comment] | None = None) -> str:
    """`summary` is HTML. It opens on the first comment, or else on the first trouble, or on the end."""
    record, comments = trace.record, comments or {}
    size = record.final().scene().size
    limit = max(10, min(MAX_STEPS, MAX_CELLS // (size.width * size.height)))
    stride = math.ceil(len(trace) / limit)
    notable = [*comments, *(step.number for step in trace if step.findings or step.warnings)]
    notable = [*notable[:limit], *(step.number for step in trace[-1:])]
    frames, opening = list[str](), 0
    for index, (step, game) in enumerate(trace.with_games()):
        if step.number == notable[0]:
            opening = len(frames)
        if index % stride == 0 or step.number in notable:
            frames.append(_step_html(step, game, comments.get(step.number)))
    title = f"<b>{_text(repr(record)[1:-1].removeprefix('Record: '))}</b><div>{summary}</div>"
    if stride > 1:
        title += f"One step in {stride} is shown. To see each one, take a part: record.trace()[0:{limit}]"
    return _stepper(title, frames, opening)


def audit_html(audit: Audit, trace: Trace) -> str:
    lines = repr(audit).splitlines()
    listed = "".join(f"<li>{_text(line)}</li>" for line in lines[:MAX_LINES_LISTED])
    more = f"<li>and {len(lines) - MAX_LINES_LISTED:,} more</li>" if len(lines) > MAX_LINES_LISTED else ""
    return trace_html(trace, f"<ul>{listed}{more}</ul>")


def _step_html(step: Step, game: Game, comment: Comment | None) -> str:
    """The truth beside the bot's view, and the step in words."""
    theme, truth = game.rules.THEME, game.scene()
    (view, notes), details = step.board(game), step.details()
    if comment:
        notes = replace(notes, route=comment.route)
        details.append(("review", comment.text))
    boards = _figure("the world", truth, None, theme) + _figure("the bot's view", view, notes, theme)
    if example := next((each.counter_example for each in step.findings if each.counter_example), None):
        boards += _figure("a world with the same percepts", example, None, theme)
    status = ", ".join(f"{name} {value}" for name, value in truth.status.items())
    lines = "".join(
        f'<div style="color:{_COLOURS.get(kind, "inherit")}"><i>{kind}</i>  {_text(line)}</div>'
        for kind, line in details
    )
    return (
        f'<div style="display:flex;flex-wrap:wrap;gap:12px">{boards}</div>'
        f'<div style="white-space:pre-wrap"><b>{_text(step.headline())}</b>   {_text(status)}{lines}</div>'
    )


def _stepper(title: str, frames: Sequence[str], opening: int) -> str:
    """One of the frames at a time, under a title. Both are HTML."""
    controls = (
        f'<button aria-label="Step back" onclick="{_MOVE.format("stepDown")}">◀</button>'
        f'<button aria-label="Step forward" onclick="{_MOVE.format("stepUp")}">▶</button>'
        f'<input type="range" aria-label="Step" style="width:20em" max="{len(frames) - 1}" value="{opening}"'
        f' oninput="{_SHOW}">'
    )
    shown = "".join(
        f"<div{'' if index == opening else ' hidden'}>{frame}</div>" for index, frame in enumerate(frames)
    )
    return (
        # These two classes stop Jupyter from reading a bot's dollar signs as mathematics.
        f'<div class="tex2jax_ignore mathjax_ignore">{shared_art()}<div>{title}</div>'
        f'<div style="display:flex;gap:6px;margin:6px 0">{controls}</div><div>{shown}</div></div>'
    )


def _figure(caption: str, scene: Scene, notes: Notes | None, theme: str) -> str:
    return f"<div><div>{caption}</div>{draw_svg(scene, theme, notes, with_art=False)}</div>"


def _text(text: str) -> str:
    return escape(printable(text))
