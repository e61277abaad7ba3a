from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

from rich.table import Table
from rich.text import Text
from typer import Exit, Option

from fogwalk.arena.compare import Comparison, Standing
from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match
from fogwalk.arena.shrink import shrink_failure
from fogwalk.cli import faults, matches
from fogwalk.cli.console import emit, note, out, progress, reserve_standard_output, say
from fogwalk.cli.options import Games, Jobs, Json, Seed, Worlds, takes_rules
from fogwalk.core.errors import InputError, printable
from fogwalk.core.files.writing import file_name, write_whole
from fogwalk.core.game import Outcome, Rules

MAX_BOTS = 32


@matches.takes_limits
@takes_rules
def command(
    rules: Rules[Any],
    limits: Limits,
    bot: Annotated[list[str], Option(metavar="B", help=f"Give it once for each bot. {matches.BOT_HELP}")],
    worlds: Worlds = None,
    games: Games = None,
    seed: Seed = 0,
    raw: Annotated[bool, Option("--raw", help="Do not take luck out of Wumpus scores; quicker.")] = False,
    out: Annotated[Path, Option(metavar="DIR", help="Where shrunken worlds go.")] = Path("fogwalk-failures"),
    jobs: Jobs = 0,
    scheduler: matches.Scheduler = None,
    json: Json = False,
) -> None:
    """Rank bots on the same worlds (1,000 unless told), and shrink each one's first death or fault."""
    if len(bot) > MAX_BOTS:
        raise InputError(f"compare takes at most {MAX_BOTS} bots; for a class, use grade")
    if json:
        reserve_standard_output()
    workers = matches.open_workers(jobs, scheduler, bot)
    schedule = matches.schedule_games(rules, worlds, seed, games, workers, usual=1000, tries=limits.tries)
    matches.warn_if_uncontained(bot)
    adjusted = not raw and rules.MAX_PLAYERS == 1 and not schedule.files
    comparison = Comparison(Match(rules, tuple(bot), limits, tuple(worlds or ()), adjusted), schedule)
    try:
        with workers, progress("comparing", len(schedule)) as advance:
            comparison.play(workers, advance)
    except KeyboardInterrupt as stop:
        if not comparison.standings[0].score.count:
            faults.tell_interruption(stop, "there is no world yet that every bot has finished")
            raise Exit(1) from None
        faults.tell_interruption(stop, "this is from the worlds that every bot had finished")
    finished = comparison.standings[0].score.count == schedule.games
    if json:
        for line in comparison.as_json():
            emit(line)
    else:
        _show_ranking(comparison, rules)
        _show_leads(comparison)
        _show_setbacks(comparison)
    if not finished:
        raise Exit(1)
    for place, standing in enumerate(comparison.standings, 1):
        if standing.failed:
            faults.tell_faults(*standing.failed, schedule, set())
        if report := _shrunk(standing, out / f"{place}-{file_name(Path(standing.bot).name)}.txt"):
            note(report) if json else say(f"\n{report}")


def _show_ranking(comparison: Comparison, rules: Rules[Any]) -> None:
    first = comparison.standings[0]
    better = ", lower is better" if rules.LOWER_IS_BETTER else ""
    manner = ", each pair from both seats" if comparison.is_round_robin else ""
    say(f"{first.score.count:,} worlds under {rules.name}{manner}; ± is a 95% interval{better}\n", "bold")
    outcomes = [o for o in Outcome if any(standing.outcomes[o] for standing in comparison.standings)]
    table = Table("", "bot", box=None, pad_edge=False)
    table.columns[1].overflow, table.columns[1].min_width = "fold", 6
    for heading in ("mean score", *(["luck taken out"] if first.adjusted.count else []), *outcomes):
        table.add_column(heading, justify="right", no_wrap=True)
    ranks = comparison.ranks()
    for place in comparison.ranked():
        rank, standing = ranks[place], comparison.standings[place]
        means = [mean.format() for mean in (standing.score, standing.adjusted) if mean.count]
        shares = [f"{standing.outcomes[outcome] / standing.outcomes.total():.1%}" for outcome in outcomes]
        table.add_row(str(rank), Text(printable(standing.bot)), *means, *shares)
    out.print(table, soft_wrap=False, crop=False)


def _show_leads(comparison: Comparison) -> None:
    say()
    for one, other in combinations(comparison.ranked(), 2):
        first, second = comparison.standings[one], comparison.standings[other]
        lead = first.leads[other]
        if lead.best.is_clear_of_zero:
            verdict = f"{first.bot if comparison.sign * lead.best.value > 0 else second.bot} is better"
        elif needed := lead.best.samples_to_settle():
            verdict = f"too close to call; about {needed:,} games would settle it"
        else:
            verdict = "too close to call; nothing parts them here"
        adjusted = f", luck taken out {lead.adjusted.format('+')}" if lead.adjusted.count else ""
        races = (
            f", head to head {lead.won:,} to {second.leads[one].won:,}" if comparison.is_round_robin else ""
        )
        say(f"{first.bot} against {second.bot}: {lead.raw.format('+')}{adjusted}{races}")
        say(f"  {verdict}", "green" if lead.best.is_clear_of_zero else "yellow")


def _show_setbacks(comparison: Comparison) -> None:
    for standing in comparison.standings:
        if standing.setbacks:
            say(f"\n{standing.bot} lost most on:")
        for behind, name, seed in standing.setbacks:
            say(f"  {name if comparison.schedule.files else f'--seed {seed}'}, by {behind:,.6g}")


def _shrunk(standing: Standing, path: Path) -> str | None:
    smallest = shrink_failure(*standing.failed) if standing.failed else None
    if not standing.failed or not smallest:
        return None
    try:
        write_whole(path, smallest.rules.write(smallest.world))
    except InputError as error:
        return str(error)
    what = f"faults ({smallest.fault.name})" if smallest.fault else "dies"
    command = faults.repeat_command(standing.failed[0], smallest, path)
    size = smallest.final().scene().size
    return f"The smallest world found on which {standing.bot} {what} is {size}:\n  {command}"
