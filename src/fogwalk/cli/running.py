"""One bot's run of games, as `run` and `audit` both play it."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from fogwalk.arena.interrupts import reported_whole
from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match, Played
from fogwalk.arena.runner import play_games
from fogwalk.arena.stats import Mean, Tally
from fogwalk.cli import faults, matches
from fogwalk.cli.console import emit, note, progress, reserve_standard_output, say
from fogwalk.cli.options import Animate, Games, Jobs, Json, RecordTo, Seed, Worlds, grouped
from fogwalk.cli.picture import LONGEST_ANIMATION, show_game, verdict
from fogwalk.cli.trace import show_trace
from fogwalk.core.errors import MachineError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import check_writable, refuse_to_overwrite, write_whole, writing_lines
from fogwalk.core.game import Rules
from fogwalk.core.trace import Trace


@dataclass(frozen=True)
class RunOptions:
    bot: Annotated[str, Option(metavar="B", help=matches.BOT_HELP)]
    worlds: Worlds = None
    rival: Annotated[str | None, Option(metavar="B", help="Race: the top-left player, who moves first.")] = (
        None
    )
    games: Games = None
    seed: Seed = 0
    record: RecordTo = None
    animate: Animate = False
    trace: Annotated[
        bool,
        Option("--trace", help="Show each step's percept, action, prints and notes; --record keeps them."),
    ] = False
    adjusted: Annotated[bool, Option("--adjusted", help="Wumpus: also give scores with luck taken out.")] = (
        False
    )
    uci_output: Annotated[Path | None, Option(metavar="FILE", help="Write UCI's SCORE and STDEV file.")] = (
        None
    )
    jobs: Jobs = 0
    scheduler: matches.Scheduler = None
    json: Json = False


takes_run_options = grouped("options", RunOptions)


class Run:
    def __init__(self, rules: Rules[Any], limits: Limits, options: RunOptions, audited: bool = False) -> None:
        if options.json:
            reserve_standard_output()
        self.options = options
        bots = (options.bot,) if options.rival is None else (options.bot, options.rival)
        self.workers = matches.open_workers(options.jobs, options.scheduler, bots)
        self.schedule = matches.schedule_games(
            rules, options.worlds, options.seed, options.games, self.workers, usual=1, tries=limits.tries
        )
        hidden = tuple(options.worlds or ())
        self.match = Match(rules, bots, limits, hidden, options.adjusted, options.trace, audited)
        self.tally = Tally(self.schedule.tries)
        self._told, self._told_of_notes, self._printed = set[str](), set[str](), ""

    def play(self, on_game: Callable[[Played], None] = lambda played: None) -> None:
        """Play, save and report every game. Ctrl-C keeps those that are finished."""
        options, schedule, tally = self.options, self.schedule, self.tally
        self._check()
        try:
            with self.workers, ExitStack() as stack:
                save = options.record and stack.enter_context(writing_lines(options.record))
                advance = stack.enter_context(progress(options.bot, len(schedule)))
                for played in reported_whole(play_games(self.match, schedule, self.workers)):
                    if save:
                        save(to_line(played.record))
                    tally.add(played.record.result, played.adjusted)
                    on_game(played)
                    self._report(played)
                    advance(1)
        except KeyboardInterrupt as stop:
            kept = f"keeping the {tally.games:,} of {len(schedule):,} games that were finished"
            faults.tell_interruption(stop, kept if tally.games else "no game was finished")
            if not tally.games:
                raise Exit(1) from None
        except MachineError:
            if options.record and tally.games:
                note(
                    f"{options.record} has the {tally.games:,} of {len(schedule):,} games that were finished"
                )
            raise
        self._conclude(played)

    def exit_if_cut_short(self) -> None:
        if self.tally.games < len(self.schedule):
            raise Exit(1)

    def _check(self) -> None:
        options, files = self.options, self.schedule.files
        inputs = chain((file.path for file in files), map(Path, self.match.bots))
        refuse_to_overwrite([options.record, options.uci_output], inputs)
        if options.adjusted and files:
            note("luck is judged by the generator's odds; on other worlds the adjusted mean is biased")
        matches.warn_if_uncontained(self.match.bots)
        if options.uci_output:
            check_writable(options.uci_output)

    def _report(self, played: Played) -> None:
        options, record, is_alone = self.options, played.record, len(self.schedule) == 1
        if options.json:
            emit(self._as_json(played))
        if options.trace and not options.json and (is_alone or not options.record):
            show_trace(Trace(record, played.audit.findings if played.audit else None))
            if not is_alone:
                say(f"{verdict(record)}\n", "bold")
        elif self.match.is_traced:
            faults.tell_note_warnings(record, self._told_of_notes)
        faults.tell_faults(self.match, record, self.schedule, self._told)
        self._printed = self._printed or played.printed

    def _as_json(self, played: Played) -> dict[str, Any]:
        line = played.audit.to_json() if played.audit else played.record.summary()
        if self.options.adjusted:
            line["adjusted"] = played.adjusted
        if self.options.trace:
            line["trace"] = played.record.trace().to_json()
        return line

    def _conclude(self, last: Played) -> None:
        options, printed, is_alone = self.options, self._printed, len(self.schedule) == 1
        if options.uci_output:
            write_whole(options.uci_output, _uci_output(self.tally))
        if printed and not self.match.is_traced:
            excerpt = printed if is_alone or len(printed) < 600 else printed[:600] + " ..."
            note(f"{options.bot} printed:\n{excerpt.rstrip()}")
        if options.json:
            return
        if not is_alone:
            _summarise(self.match, self.tally)
            return
        show_game(last.record, LONGEST_ANIMATION if options.animate else 0)
        if last.adjusted is not None:
            say(f"with luck taken out: {last.adjusted:,.1f}")


def _summarise(match: Match, tally: Tally) -> None:
    better = " (lower is better)" if match.rules.LOWER_IS_BETTER else ""
    say(f"{' against '.join(match.bots)} under {match.rules.name}: {tally.games:,} games{better}", "bold")
    for name, mean in {"score": tally.score, "adjusted": tally.adjusted, **tally.extras}.items():
        if mean.count:
            say(f"  {'mean ' + name:<15}{mean.format()}{_interval(mean)}")
    shares = [f"{name} {count:,} ({count / tally.games:.1%})" for name, count in tally.outcomes.most_common()]
    say(f"  {'outcomes':<15}{', '.join(shares)}")


def _interval(mean: Mean) -> str:
    low, high = (f"{end:,.{mean.digits}f}" for end in mean.interval)
    return f"   (95% interval {low} to {high})" if mean.count > 1 else ""


def _uci_output(tally: Tally) -> str:
    if tally.games == 1:
        return f"SCORE: {tally.score.value:.10g}"
    return f"SCORE: {round(tally.score.value, 10)}\nSTDEV: {round(tally.score.deviation, 10)}"
