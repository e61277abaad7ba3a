"""The `fogwalk` command. Only the subcommand that was asked for is imported, so it starts quickly."""

import codecs
import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from fogwalk.cli.restart import restart_with_fixed_set_order
from fogwalk.core.errors import InputError, printable, unknown
from fogwalk.core.garbage import collect_less_often

if TYPE_CHECKING:
    from typer import Typer

# Each command is the function `command` in cli/FOLDER/NAME.py.
GROUPS = {
    "playing": {
        "demo": "Watch bots play all three games.",
        "play": "Play a game yourself, in the terminal.",
        "serve": "Play, watch and review in the browser.",
    },
    "bots": {
        "learn": "Build a bot yourself, in small checked lessons.",
        "starter": "Write a first bot, in one of four languages.",
        "run": "Let a bot play one game or many.",
        "audit": "Check a bot's reasoning, and find where its points go.",
        "replay": "Play recorded games again.",
        "review": "Find a game's mistakes; tell skill from luck.",
        "explain": "Show the odds in a Wumpus position, with reasons.",
    },
    "teaching": {
        "rules": "List rule sets; print one as a file to change, or as a handout.",
        "compare": "Rank bots on the same worlds.",
        "site": "Write the site as plain files, for any web server.",
        "assign": "Write an assignment file to start from.",
        "kit": "Pack an assignment for students: handout, starter, worlds and check.",
        "check": "Print the mark that an assignment's public worlds give one submission.",
        "grade": "Mark a class's submissions.",
        "autograder": "Pack an assignment for Gradescope.",
    },
    "worlds": {
        "show": "Draw a world file.",
        "generate": "Write new worlds to a folder.",
        "convert": "Write a world in another file format.",
        "solve": "Compute the best possible score of a classic board.",
    },
    "robots": {
        "advise": "Guide a real robot, reading by reading.",
        "referee": "Hold the hidden board for a real robot.",
        "firmware": "Write a robot's brain as one MicroPython file.",
        "tester": "Play a bot under the WumpusTester program.",
    },
}
GROUP_TITLES = {
    "playing": "For players",
    "bots": "For students and other bot writers",
    "teaching": "For teachers",
    "worlds": "For those who make or study worlds",
    "robots": "For robot teams",
}
COMMANDS = {name: folder for folder, summaries in GROUPS.items() for name in summaries}
_IN_ASCII = {"±": "+-", "×": "x", "−": "-", "–": "-", "…": "...", "’": "'", "·": "-", "→": "->"}


def build(chosen: str | None) -> "Typer":
    import typer  # only now, so that a restart does not pay for it twice
    from typer.core import TyperGroup

    class GroupedHelp(TyperGroup):
        def format_commands(self, ctx: Any, formatter: Any) -> None:
            width = max(map(len, COMMANDS))
            for folder, summaries in GROUPS.items():
                with formatter.section(GROUP_TITLES[folder]):
                    formatter.write_dl([(name.ljust(width), summary) for name, summary in summaries.items()])

    app = typer.Typer(
        cls=GroupedHelp,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )

    @app.callback(invoke_without_command=True)
    def fogwalk(
        context: typer.Context, version: bool = typer.Option(False, "--version", help="Show the version.")
    ) -> None:
        """Agents that explore a grid they cannot see. Start with: fogwalk demo"""
        if version:
            print(f"fogwalk {import_module('importlib.metadata').version('fogwalk')}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            print(context.get_help())

    for name, folder in COMMANDS.items():
        command = import_module(f"fogwalk.cli.{folder}.{name}").command if name == chosen else lambda: None
        app.command(name)(command)
    return app


def main() -> None:
    restart_with_fixed_set_order()
    collect_less_often()
    from bdb import BdbQuit

    codecs.register_error("spelled out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spelled out")  # a terminal that is not UTF-8 must not stop a run
    chosen = next((word for word in sys.argv[1:] if not word.startswith("-")), None)
    try:
        if chosen is not None and chosen not in COMMANDS:
            raise InputError(unknown("command", chosen, COMMANDS))
        build(chosen)(prog_name="fogwalk")
    except InputError as error:
        _fail(str(error), 2)
    except BrokenPipeError:
        _drop_unwritten_output()
        sys.exit(1)
    except BdbQuit:
        print("Stopped, as you left the debugger.", file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        if _drop_unwritten_output():
            _fail(f"standard output: cannot write it ({str(error.strerror).lower()})", 1)
        _fail(str(error), 1)
    except SystemExit as stop:
        sys.exit(1 if stop.code == 130 else stop.code)  # typer's status for Ctrl-C; ours are 0, 1 and 2


def _drop_unwritten_output() -> bool:
    """Whether there was any. If it is kept, Python tries again as it exits, and complains."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return True
    return False


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1


def _fail(message: str, status: int) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
    sys.exit(status)
