"""A person's side of a game in the terminal: keys in, pictures out."""

import sys
from collections.abc import Mapping
from contextlib import suppress

from rich.text import Text

from fogwalk.cli.console import note, out, say
from fogwalk.cli.picture import picture, status_line
from fogwalk.core.errors import IllegalAction
from fogwalk.core.files.encoding import standard_input
from fogwalk.core.play_loop import PlayLoop


def take_turns(loop: PlayLoop, seat: int, hints: bool) -> None:
    """Play until the game is over or the person quits. Bots in other seats move by themselves."""
    with suppress(KeyboardInterrupt):
        (_by_keys if sys.stdin.isatty() and out.is_terminal else _by_lines)(loop, seat, hints)


def _move(loop: PlayLoop, seat: int, action: str) -> None:
    loop.take(action)
    while loop.game.outcome is None and loop.game.seat != seat:
        loop.turn()


def _view(loop: PlayLoop, seat: int, hints: bool, *footer: Text) -> Text:
    rules, scene = loop.game.rules, loop.game.scene(seat)
    notes = rules.hint(loop.record(), seat) if hints else None
    below = Text("\n").join([status_line(scene), *([Text(notes.text, "green")] if notes else []), *footer])
    room = out.width, out.height - len(below.wrap(out, out.width)) - 2  # the legend may take two lines
    return Text("\n").join([picture(rules, scene, notes, room if out.is_terminal else None), below])


def _key_help(keys: Mapping[str, str]) -> Text:
    arrows = {} if out.options.ascii_only else {"up": "↑", "down": "↓", "left": "←", "right": "→"}
    every = {**keys, "h": "hints", "q": "quit"}
    return Text("  ").join(
        Text.assemble((arrows.get(key, key), "bold reverse"), f" {every[key]}") for key in every
    )


def _by_lines(loop: PlayLoop, seat: int, hints: bool) -> None:
    keys = loop.game.rules.KEYS
    say(f"One action a line: {', '.join(loop.game.rules.actions)}; or hints, or quit.")
    stdin = None
    while loop.game.outcome is None:
        out.print(_view(loop, seat, hints))
        stdin = stdin or standard_input()  # it waits for input, so the board is shown first
        line = stdin.readline(1000)
        word = " ".join(line.lower().split())
        if not line or word in ("q", "quit"):
            return
        if word in ("h", "hint", "hints"):
            hints = not hints
        elif word:
            try:
                _move(loop, seat, word if word in loop.game.rules.actions else keys.get(word, word))
            except IllegalAction as error:
                note(str(error))


def _by_keys(loop: PlayLoop, seat: int, hints: bool) -> None:
    from prompt_toolkit import ANSI, Application
    from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
    from prompt_toolkit.layout import FormattedTextControl, Layout, Window

    keys, bindings = loop.game.rules.KEYS, KeyBindings()

    def screen() -> ANSI:
        with out.capture() as captured:
            out.print(_view(loop, seat, hints, _key_help(keys)), soft_wrap=False)
        return ANSI(captured.get())

    @bindings.add("<any>")
    def press(event: KeyPressEvent) -> None:
        nonlocal hints
        pressed = event.key_sequence[0].key
        key = {" ": "space", "c-m": "enter"}.get(name := getattr(pressed, "value", pressed).lower(), name)
        if event.app.is_done:
            return
        if key in keys:
            _move(loop, seat, keys[key])
        if key == "h":
            hints = not hints
        if key in ("q", "c-c", "c-d") or loop.game.outcome is not None:
            event.app.exit()

    window = Window(FormattedTextControl(screen, show_cursor=False))
    Application[None](Layout(window), key_bindings=bindings, full_screen=True).run()
