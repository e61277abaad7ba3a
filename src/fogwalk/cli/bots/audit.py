import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fogwalk.arena.audits import AuditTally, Error
from fogwalk.arena.isolation import Limits
from fogwalk.cli.console import note, say
from fogwalk.cli.faults import repeat_command
from fogwalk.cli.findings import show_finding
from fogwalk.cli.matches import takes_limits
from fogwalk.cli.options import takes_rules
from fogwalk.cli.running import Run, RunOptions, takes_run_options
from fogwalk.core.audit.report import Audit, check_auditable
from fogwalk.core.errors import InputError
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Rules

ERRORS_DRAWN = 4
NO_CLAIMS = (
    "This bot's notes make no claims, so its reasoning cannot be checked. To have it checked,\n"
    "mark the cells that it has proved safe, or to hold something: see docs/reference/audit.md."
)


@takes_limits
@takes_rules
@takes_run_options
def command(
    rules: Rules[Any],
    limits: Limits,
    options: RunOptions,
    out: Annotated[Path, Option(metavar="DIR", help="Where the smallest worlds go.")] = Path(
        "fogwalk-failures"
    ),
) -> None:
    """Check a bot's notes against what its percepts prove, and say where its points go.

    One game is shown in full. Over many, each kind of error is counted and shown on its smallest world.
    """
    check_auditable(rules)
    run = Run(rules, limits, options, audited=True)
    if options.json:
        run.play()
    else:
        tally = AuditTally()
        run.play(lambda played: tally.add(played.audit) if played.audit else None)
        _show_claims(run, tally, out)
        _show_losses(run, tally)
    run.exit_if_cut_short()


def _show_claims(run: Run, tally: AuditTally, out: Path) -> None:
    say()
    errors = tally.errors()
    examples = _one_of_each_kind(errors)
    if not tally.games_with_notes:
        say(NO_CLAIMS, "yellow")
    elif not errors:
        say("Every claim was proved, and no certain cell was missed.", "bold green")
        if tally.games == 1:
            say("One game shows little. Add --games 200 to check more.")
    elif tally.games == 1:
        _show_one_game(run, examples)
    else:
        say(f"Errors of reasoning, and the games of {tally.games:,} that have each:", "bold")
        for error in errors:
            say(f"  {error.games:>7,}  {error.heading:<16}{error.kind}")
        for error in examples[:ERRORS_DRAWN]:
            _show_smallest(run, error, out)
        for error in examples[ERRORS_DRAWN:]:
            say(f"\n{error.heading}: {error.kind}", "bold")
            say(f"  {_command(run, error.example)}")


def _one_of_each_kind(errors: list[Error]) -> list[Error]:
    """A slip such as swapping x and y makes both unsound and missed claims. One example is enough."""
    first: dict[str, Error] = {}
    for error in errors:
        first.setdefault(error.kind, error)
    return list(first.values())


def _show_one_game(run: Run, errors: list[Error]) -> None:
    audit = errors[0].example
    lines = audit.lines()
    say("Errors of reasoning:", "bold")
    for line in lines[:20]:
        say(f"  {line}")
    if len(lines) > 20:
        say(f"  and {len(lines) - 20:,} more, which --json lists")
    for error in errors[:ERRORS_DRAWN]:
        if finding := error.first_in(audit):
            show_finding(audit.record, error.heading, finding)
    if not run.options.trace:
        say("\nAdd --trace to see every step, with the bot's prints and notes.")


def _show_smallest(run: Run, error: Error, out: Path) -> None:
    audit, command = error.example, ""
    if smallest := error.on_smallest_world(run.match):
        path = out / f"{re.sub(r'[^a-z0-9]+', '-', f'{error.heading} {error.kind}'.lower()).strip('-')}.txt"
        try:
            write_whole(path, run.match.rules.write(smallest.record.world))
            audit = smallest
            command = repeat_command(run.match, replace(smallest.record, part=None), path, "audit")
        except InputError as failure:
            note(str(failure))
    if finding := error.first_in(audit):
        show_finding(audit.record, error.heading, finding)
        say(f"To see that game:\n  {command or _command(run, audit)} --trace")


def _show_losses(run: Run, tally: AuditTally) -> None:
    losses = tally.mean_losses()
    decimals = 2 if losses and losses[0][1] < 1 else 1
    losses = [(cause, points) for cause, points in losses if round(points, decimals)]
    if not losses:
        return
    each_game = " a game" if tally.games > 1 else ""
    say(f"\nWhere the points go{' (an estimate)' if tally.is_estimated else ''}:", "bold")
    for cause, points in losses:
        say(f"  {points:>9,.{decimals}f}{each_game} by {cause}")
    if tally.games > 1:
        worst = tally.costliest[losses[0][0]]
        say(f"To see the game that lost most by {losses[0][0]}:\n  {_command(run, worst)} --trace")


def _command(run: Run, audit: Audit) -> str:
    return repeat_command(run.match, audit.record, run.schedule.path_of(audit.record.seed), "audit")
