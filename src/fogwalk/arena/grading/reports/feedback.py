"""A student's result in plain text, as `check` prints it and as course sites show it."""

from textwrap import indent

from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.gradebook import Grade
from fogwalk.core.words import plural


def setting_of(assignment: Assignment, games: int) -> str:
    """What everyone played, such as "100 games under race against ki"."""
    words = f"{plural(games, 'game')} under {assignment.rules.name}"
    if assignment.rival:
        words += f" against {assignment.rival}"
    return f"{words} (lower is better)" if assignment.rules.LOWER_IS_BETTER else words


def games_text(grade: Grade, setting: str) -> str:
    """How the games went, and what went wrong in them."""
    graded = grade.results
    if graded.missing_library:
        return (
            f"This work could not be played: {graded.machine_failure}\n"
            "Check the spelling of that name, and that you handed in all your files."
            " If it is a library that you may use, tell your teacher."
        )
    if graded.machine_failure:
        return f"Not graded. The cause may lie with the machine that graded it: {graded.machine_failure}"
    if not graded.tally.games:
        return "Nothing was handed in."
    outcomes = ", ".join(f"{name} {count:,}" for name, count in graded.tally.outcomes.most_common())
    lines = [f"Mean score {graded.tally.score.format()} over {setting}: {outcomes}."]
    if graded.entry:
        lines.append(f"The file played: {graded.entry}" + (f" (fogwalk {graded.why})" if graded.why else ""))
    lines += [f"{grade.how_often(name)}: {detail}" for name, (_, detail) in graded.faults.items()]
    return "\n".join(lines)


def marks_text(grade: Grade) -> str:
    lines = [f"{part.name:<9}{part.earned:>6g} of {part.possible:<5g} {part.reason}" for part in grade.parts]
    lines += [f"{part.name:<9}{part.earned:>+6g}{'':10}{part.reason}" for part in grade.changes]
    if grade.mark is not None:
        possible = f" of {grade.assignment.full_mark:g}" if grade.assignment.parts else ""
        lines.append(f"{'Mark':<9}{grade.mark:>6g}{possible}")
    return "\n".join(lines)


def feedback_text(grade: Grade, setting: str) -> str:
    advice = [f"{name}:\n{indent(text, '  ')}" for name, text in grade.results.advice.items()]
    comment = grade.override.comment and f"From the teacher: {grade.override.comment}"
    paragraphs = [grade.assignment.title, games_text(grade, setting), *advice, marks_text(grade), comment]
    return "\n\n".join(filter(None, paragraphs))
