from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from fogwalk.arena.foreign import Limits
from fogwalk.arena.interrupts import reported_whole
from fogwalk.arena.match import Match, Played
from fogwalk.arena.runner import play_games
from fogwalk.arena.stats import Mean, Tally
from fogwalk.cli import faults, matches
from fogwalk.cli.console import emit, note, progress, reserve_standard_output, say
from fogwalk.cli.options import Animate, Games, Jobs, Json, Seed, Worlds, takes_rules
from fogwalk.cli.picture import LONGEST_ANIMATION, show_game, verdict
from fogwalk.cli.trace import show_trace
from fogwalk.core.errors import MachineError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import check_writable, refuse_to_overwrite, write_whole, writing_lines
from fogwalk.core.game import Rules


@matches.takes_limits
@takes_rules
def command(
    rules: Rules[Any],
    limits: Limits,
    bot: Annotated[str, Option(metavar="B", help=matches.BOT_HELP)],
    worlds: Worlds = None,
    rival: Annotated[
        str | None, Option(metavar="B", help="Race: the top-left player, who moves first.")
    ] = None,
    games: Games = None,
    seed: Seed = 0,
    record: Annotated[
        Path | None, Option(metavar="FILE", help="Save the games, to replay or review.")
    ] = None,
    animate: Animate = False,
    trace: Annotated[
        bool,
        Option("--trace", help="Show each step's percept, action, prints and notes; --record keeps them."),
    ] = False,
    adjusted: Annotated[
        bool, Option("--adjusted", help="Wumpus: also give scores with luck taken out.")
    ] = False,
    uci_output: Annotated[
        Path | None, Option(metavar="FILE", help="Write UCI's SCORE and STDEV file.")
    ] = None,
    jobs: Jobs = 0,
    scheduler: matches.Scheduler = None,
    json: Json = False,
) -> None:
    """Let a bot play. One game is drawn; many are summed up. Ctrl-C keeps the games already finished."""
    if json:
        reserve_standard_output()
    workers = matches.open_workers(jobs, scheduler)
    schedule = matches.schedule_games(rules, worlds, seed, games, workers, usual=1, tries=limits.tries)
    bots = (bot,) if rival is None else (bot, rival)
    match = Match(rules, bots, limits, tuple(worlds or ()), adjusted, trace)
    shows_trace = trace and not json and (len(schedule) == 1 or not record)
    refuse_to_overwrite(
        [record, uci_output], [*{file.path for file in schedule.files}, *map(Path, match.bots)]
    )
    if adjusted and schedule.files:
        note("luck is judged by the generator's odds; on worlds chosen otherwise the adjusted mean is biased")
    matches.warn_if_uncontained(match.bots)
    tally, told, told_of_notes, printed = Tally(schedule.tries), set[str](), set[str](), ""
    if uci_output:
        check_writable(uci_output)
    try:
        with workers, ExitStack() as stack:
            save = record and stack.enter_context(writing_lines(record))
            advance = stack.enter_context(progress(bot, len(schedule)))
            for played in reported_whole(play_games(match, schedule, workers)):
                if save:
                    save(to_line(played.record))
                tally.add(played.record.result, played.adjusted)
                if json:
                    emit(_as_json(played, match))
                if shows_trace:
                    show_trace(played.record.trace())
                    if len(schedule) > 1:
                        say(f"{verdict(played.record)}\n", "bold")
                elif trace:
                    faults.tell_note_warnings(played.record, told_of_notes)
                faults.tell_faults(match, played.record, schedule, told)
                printed = printed or played.printed
                advance(1)
    except KeyboardInterrupt as stop:
        kept = f"keeping the {tally.games:,} of {len(schedule):,} games that were finished"
        faults.tell_interruption(stop, kept if tally.games else "no game was finished")
        if not tally.games:
            raise Exit(1) from None
    except MachineError:
        if record and tally.games:
            note(f"{record} has the {tally.games:,} of {len(schedule):,} games that were finished")
        raise
    if uci_output:
        write_whole(uci_output, _uci_output(tally))
    if printed and not trace:
        excerpt = printed if len(schedule) == 1 or len(printed) < 600 else printed[:600] + " ..."
        note(f"{bot} printed:\n{excerpt.rstrip()}")
    if not json and len(schedule) == 1:
        show_game(played.record, LONGEST_ANIMATION if animate else 0)
        if played.adjusted is not None:
            say(f"with luck taken out: {played.adjusted:,.1f}")
    elif not json:
        _summarise(match, tally)
    if tally.games < len(schedule):
        raise Exit(1)


def _as_json(played: Played, match: Match) -> dict[str, Any]:
    line = played.record.summary()
    if match.adjusted:
        line["adjusted"] = played.adjusted
    if match.trace:
        line["trace"] = played.record.trace().to_json()
    return line


def _summarise(match: Match, tally: Tally) -> None:
    better = " (lower is better)" if match.rules.LOWER_IS_BETTER else ""
    say(f"{' against '.join(match.bots)} under {match.rules.name}: {tally.games:,} games{better}", "bold")
    for name, mean in {"score": tally.score, "adjusted": tally.adjusted, **tally.extras}.items():
        if mean.count:
            say(f"  {'mean ' + name:<15}{mean.format()}{_interval(mean)}")
    shares = [f"{name} {count:,} ({count / tally.games:.1%})" for name, count in tally.outcomes.most_common()]
    say(f"  {'outcomes':<15}{', '.join(shares)}")


def _interval(mean: Mean) -> str:
    low, high = (f"{mean.value + sign * mean.margin:,.{mean.digits}f}" for sign in (-1, 1))
    return f"   (95% interval {low} to {high})" if mean.count > 1 else ""


def _uci_output(tally: Tally) -> str:
    if tally.games == 1:
        return f"SCORE: {tally.score.value:.10g}"
    return f"SCORE: {round(tally.score.value, 10)}\nSTDEV: {round(tally.score.deviation, 10)}"
