from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

from rich.text import Text
from typer import Argument, Exit, Option

from fogwalk.arena.foreign import Limits, containment
from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.intake.exports import open_export
from fogwalk.arena.grading.marks import Scheme
from fogwalk.arena.grading.reports.report import Report, note_on
from fogwalk.arena.grading.results import NOT_RUN, StudentResults
from fogwalk.arena.match import Match
from fogwalk.catalog import find_bot
from fogwalk.cli import matches
from fogwalk.cli.console import note, progress, say
from fogwalk.cli.options import Games, Jobs, Seed, Worlds, takes_rules
from fogwalk.core.errors import InputError, printable
from fogwalk.core.files.text import explained
from fogwalk.core.game import Rules
from fogwalk.web.export import replay_html

GUESSABLE_SEEDS = 10**9


@matches.takes_limits
@takes_rules
def command(
    rules: Rules[Any],
    limits: Limits,
    submissions: Annotated[
        Path, Argument(metavar="SUBMISSIONS", help="The course site's export, or a folder of submissions.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the grades, pages and progress go.")],
    worlds: Worlds = None,
    games: Games = None,
    seed: Seed = 0,
    rival: Annotated[
        str | None, Option(metavar="NAME", help="Race: the built-in bot that all play against.")
    ] = None,
    mark: Annotated[
        list[str] | None, Option(metavar="SCORE=MARK", help="A threshold; give it once for each.")
    ] = None,
    sliding: Annotated[bool, Option("--sliding", help="Give part marks between thresholds.")] = False,
    jobs: Jobs = 0,
    scheduler: matches.Scheduler = None,
) -> None:
    """Play every submission on the same worlds (1,000 unless told). Run it again to resume."""
    scheme = Scheme.parse(mark or (), sliding, rules.LOWER_IS_BETTER)
    workers = matches.open_workers(jobs, scheduler)
    schedule = matches.schedule_games(rules, worlds, seed, games, workers, usual=1000, tries=limits.tries)
    rivals = () if rival is None else (find_bot(rules.name, rival).name,)
    rules.check_players(1 + len(rivals))
    if out.resolve() == submissions.resolve():
        raise InputError(f"{out}: this is the folder of submissions; give --out a folder of its own")
    with explained(out, "write"):
        (out / "progress").mkdir(parents=True, exist_ok=True)
    if warning := containment():
        note(warning)
    if rules.MAX_PLAYERS > 1 and not rivals:
        note("with no --rival, each bot has the board to itself")
    if not schedule.files and seed < GUESSABLE_SEEDS:
        note("a guessed seed gives the worlds away; for real marks use a secret --seed of 12 digits")
    grader = Grader(
        Match(rules, ("", *rivals), limits, (submissions, out, *(worlds or ()))), schedule, out / "progress"
    )
    report, everyone = Report(grader, scheme, out, replay_html), []
    try:
        with (
            workers,
            open_export(submissions, [out, *(worlds or ())], note) as export,
            progress("grading", len(export.submissions) * len(schedule)) as advance,
        ):
            for graded in grader.grade_all(export.submissions, workers, advance):
                report.write_student(graded)
                everyone.append(graded)
    except KeyboardInterrupt:
        note("interrupted; the same command goes on from here")
        raise Exit(1) from None
    report.write_class(everyone)
    _show_ranking(report, everyone)
    if not_run := sum(NOT_RUN in graded.faults for graded in everyone):
        say(
            f"\n{not_run} of {len(everyone)} could not be run: look into those before you give marks.",
            "yellow",
        )
    if failed := [graded for graded in everyone if graded.machine_failure]:
        say(f"\n{len(failed)} of {len(everyone)} not graded, as this machine may be the cause:", "yellow")
        for graded in failed:
            say(f"  {graded.student}: {graded.machine_failure.splitlines()[0]}")
        say("They have no mark. Mend the cause and run the same command, which plays them again.")
    played = sum(graded.played_now for graded in everyone)
    say(
        f"\nPlayed {played:,} new games. Open {out / 'index.html'}; the marks are in {out / 'grades.csv'}.",
        "bold",
    )


def _show_ranking(report: Report, everyone: list[StudentResults]) -> None:
    names = {graded.student: Text(printable(graded.student).replace("\n", " ")) for graded in everyone}
    width = min(30, max(name.cell_len for name in names.values()))
    means = {graded.student: graded.tally.score.format() for graded in everyone}
    mean_width = max(map(len, means.values()))
    say(f"Mean scores over {report.setting}; ± is a 95% interval\n", "bold")
    for rank, graded in report.ranked(everyone):
        name, earned = names[graded.student], report.scheme.mark(graded.tally.score.value)
        name.truncate(width, overflow="ellipsis", pad=True)
        figures = f"  {means[graded.student]:>{mean_width}}" + (
            "" if earned is None else f"  mark {earned:<5g}"
        )
        trouble = shorten(note_on(graded, everyone), 90, placeholder=" ...")
        say(f"{rank:>3}  {name}{figures}  {trouble}".rstrip())
