from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

from rich.text import Text
from typer import Argument, Context, Exit, Option

from fogwalk.arena.grading.assignment import Assignment, WorldChoice
from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.gradebook import Grade, lateness_of
from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.intake.exports import Export, open_export
from fogwalk.arena.grading.intake.roster import Roster, Student, read_roster, students_of
from fogwalk.arena.grading.marks import Scheme
from fogwalk.arena.grading.overrides import Override, load_overrides
from fogwalk.arena.grading.reports.report import Report, notes_on, ranked
from fogwalk.arena.grading.reports.similar import write_similar
from fogwalk.arena.grading.reports.uploads import check_maximum, write_feedback, write_marks
from fogwalk.arena.grading.results import NOT_RUN, StudentResults
from fogwalk.arena.isolation import Limits, containment
from fogwalk.arena.stats import Tally
from fogwalk.arena.workers import Workers
from fogwalk.catalog import find_bot
from fogwalk.cli import matches, options
from fogwalk.cli.console import note, progress, say
from fogwalk.cli.teaching.shared import replays, schedule_of, secret_worlds
from fogwalk.core.errors import InputError, printable, quote
from fogwalk.core.files.text import explained
from fogwalk.core.files.writing import refuse_to_overwrite
from fogwalk.core.game import Rules
from fogwalk.core.words import plural

GUESSABLE_SEEDS = 10**9
SECRET_USED = "progress/secret-used"  # an empty file, once marks have come from an assignment's secret
OWN_TABLES = ("grades.csv", "overrides.csv", "canvas.csv", "moodle.csv", "similar.csv")


def _in_place_of_rules(context: Context, assignment: Path | None) -> Path | None:
    if assignment:
        context.default_map = {"rules": ""}  # so that --rules is not asked for
    return assignment


@matches.takes_limits
@options.takes_optional_rules
def command(
    rules: Rules[Any] | None,
    limits: Limits,
    submissions: Annotated[
        Path, Argument(metavar="SUBMISSIONS", help="The course site's export, or a folder of submissions.")
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the grades, pages and progress go.")],
    worlds: options.Worlds = None,
    assignment: Annotated[
        Path | None,
        Option(
            metavar="FILE",
            help="An assignment file, in place of --rules and the rest.",
            is_eager=True,
            callback=_in_place_of_rules,
        ),
    ] = None,
    roster: Annotated[
        Path | None, Option(metavar="CSV", help="The class list, as the course site exports it.")
    ] = None,
    public: Annotated[bool, Option("--public", help="Play the assignment's public worlds.")] = False,
    games: options.Games = None,
    seed: options.Seed = 0,
    rival: Annotated[
        str | None, Option(metavar="NAME", help="Race: the built-in bot that all play against.")
    ] = None,
    mark: Annotated[
        list[str] | None, Option(metavar="SCORE=MARK", help="A threshold; give it once for each.")
    ] = None,
    sliding: Annotated[bool, Option("--sliding", help="Give part marks between thresholds.")] = False,
    jobs: options.Jobs = 0,
    scheduler: matches.Scheduler = None,
) -> None:
    """Play every submission on the same worlds (1,000 unless told). Run it again to resume."""
    if assignment:
        if rules or worlds or games or seed or rival or mark or sliding or limits != Limits():
            raise InputError(
                f"{assignment} sets the rules, worlds, limits and marks; change them there, not by flags"
            )
        terms = read_assignment(assignment)
        chosen = (
            terms.public if public else secret_worlds(terms, is_first_use=not (out / SECRET_USED).exists())
        )
    elif rules is None or public:
        raise InputError("give --assignment FILE" + (" with --public" if public else ", or --rules"))
    else:
        terms = _from_flags(rules, limits, rival, mark or [], sliding)
        chosen = WorldChoice(seed, games, tuple(worlds or ()))
        if not worlds and seed < GUESSABLE_SEEDS:
            note("a guessed seed gives the worlds away; for real marks use a secret --seed of 12 digits")
    if out.resolve() == submissions.resolve():
        raise InputError(f"{out}: this is the folder of submissions; give --out a folder of its own")
    refuse_to_overwrite([out / name for name in OWN_TABLES], [roster])
    listed = read_roster(roster) if roster else None
    if listed:
        check_maximum(listed, terms, note)
    not_work = [out, *chosen.paths, *filter(None, [roster, assignment])]
    workers = matches.open_workers(jobs, scheduler)
    schedule = schedule_of(terms, chosen, workers)
    grader = Grader(terms, schedule, out / "progress", [submissions, *not_work])
    try:
        with workers, open_export(submissions, not_work, note) as export:
            _grade_class(Report(grader, out, replays), export, listed, workers)
        if assignment and not public:
            (out / SECRET_USED).touch()
    except KeyboardInterrupt:
        note("interrupted; the same command goes on from here")
        raise Exit(1) from None


def _from_flags(
    rules: Rules[Any], limits: Limits, rival: str | None, marks: list[str], sliding: bool
) -> Assignment:
    scheme = Scheme.parse(marks, sliding, rules.LOWER_IS_BETTER)
    rival = rival and find_bot(rules.name, rival).name
    rules.check_players(2 if rival else 1)
    if rules.MAX_PLAYERS > 1 and not rival:
        note("with no --rival, each bot has the board to itself")
    return Assignment(rules, limits, {"score": scheme} if marks else {}, rival)


def _grade_class(report: Report, export: Export, roster: Roster | None, workers: Workers) -> None:
    grader, out = report.grader, report.folder
    assignment = grader.assignment
    students = students_of(export, roster)
    if export.site == "Canvas" and roster:
        _tell_of_groups(students)
    with explained(out, "write"):
        (out / "progress").mkdir(parents=True, exist_ok=True)
    overrides = load_overrides(out, students, note)
    overrides = {each.name: overrides.get(each.name, Override()) for each in students}
    late = {each.name: lateness_of(each, assignment.deadline, overrides[each.name]) for each in students}
    if warning := containment():
        note(warning)

    with progress("grading", len(export.submissions) * len(grader.schedule)) as advance:
        results = dict(
            zip(export.submissions, grader.grade_all(export.submissions, workers, advance), strict=True)
        )
    grades = []
    with progress("writing pages", len(students)) as advance:
        for student in students:
            name, work = student.name, student.submission
            graded = results[work] if work else StudentResults(name, Tally())
            grades.append(Grade(assignment, student, graded, late[name], overrides[name]))
            report.write_student(grades[-1])
            advance(1)
    uploads = []
    if assignment.path or roster:
        uploads += write_marks(report, grades, export.site, roster)
        uploads += write_feedback(report, grades, export.site, roster)
    similar = write_similar(report, grades, note)
    report.write_class(grades, uploads + similar)
    report.save_stamps()

    _show_ranking(report, grades)
    _show_what_needs_a_look(grades, out / "overrides.csv")
    played = sum(graded.played_now for graded in results.values())
    say(
        f"\nPlayed {played:,} new games. Open {out / 'index.html'}; the marks are in {out / 'grades.csv'}.",
        "bold",
    )
    if uploads:
        say(f"For the course site: {' and '.join(str(out / name) for name in uploads)}.")
    if assignment.path and export.site in ("Canvas", "Moodle") and not (roster and roster.site):
        say(f"To import every student's mark into {export.site}, give its own class list as --roster.")
    if similar:
        say(f"Similar work, for you to judge: {out / similar[0]}.")


def _tell_of_groups(students: Sequence[Student]) -> None:
    members = Counter(student.submission for student in students)
    for student in students:
        work = student.submission
        if work and members[work] == 1 and not student.is_called(work.student):
            note(f'{work.student} counts for {student.name} alone; name groups in a roster column "Group"')


def _show_ranking(report: Report, grades: Sequence[Grade]) -> None:
    notes, order = notes_on(grades), ranked(grades)
    names = [Text(printable(grade.student.name).replace("\n", " ")) for _, grade in order]
    means = [grade.results.tally.score.format() for _, grade in order]
    name_width = min(30, max((name.cell_len for name in names), default=0))
    say(f"Mean scores over {report.setting}; ± is a 95% interval\n", "bold")
    for (rank, grade), name, mean in zip(order, names, means, strict=True):
        name.truncate(name_width, overflow="ellipsis", pad=True)
        mark = f"  mark {grade.mark_text:<5}" if grade.mark_text else ""
        remark = shorten(notes[grade.student.name], 90, placeholder=" ...")
        say(f"{rank:>3}  {name}  {mean:>{max(map(len, means))}}{mark}  {remark}".rstrip())


def _what_to_do(results: StudentResults, overrides: Path) -> str:
    if name := results.missing_library:
        return (
            f"it needs {quote(name)}. If that is misspelt or a forgotten file, put a mark in {overrides};"
            " if it is a library that you allow, install it. Then run this again."
        )
    cause = results.machine_failure.splitlines()[0]
    return f"{cause}. Mend that, or put a mark in {overrides}. Then run this again."


def _show_what_needs_a_look(grades: Sequence[Grade], overrides: Path) -> None:
    if not_run := sum(NOT_RUN in grade.results.faults for grade in grades):
        say(
            f"\n{not_run} of {len(grades)} could not be run: look into those before you give marks.", "yellow"
        )
    if failed := [grade for grade in grades if grade.results.machine_failure and grade.mark is None]:
        say(f"\n{len(failed)} of {len(grades)} not graded, and so without a mark:", "yellow")
        for grade in failed:
            say(f"  {grade.student.name}: {_what_to_do(grade.results, overrides)}")
    if missing := [grade.student.name for grade in grades if grade.student.submission is None]:
        say(f"\nHanded in nothing ({len(missing)}): {'; '.join(missing)}", "yellow")
    if late := [grade for grade in grades if grade.lateness.days]:
        listed = (f"{grade.student.name} ({plural(grade.lateness.days, 'day')})" for grade in late)
        say(f"\nLate ({len(late)}): {'; '.join(listed)}", "yellow")
        if any(grade.lateness.is_assumed and grade.percent_lost for grade in late):
            say(f"Canvas does not say how late. For more than 1 day, set days_late in {overrides}.")
    deadline = grades[0].assignment.deadline
    if deadline and deadline.penalty and not any(grade.lateness.is_known for grade in grades):
        say('\nNo work counts as late, as nothing gives its time. A roster can, under "Handed in".')
