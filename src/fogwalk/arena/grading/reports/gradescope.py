"""Results in the form of Gradescope's results.json."""

from collections.abc import Sequence
from typing import Any

from fogwalk.arena.grading.gradebook import Grade
from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.reports.feedback import games_text, setting_of


def student_results(grade: Grade, grader: Grader) -> dict[str, Any]:
    """An assignment's results have a test for each part of the mark."""
    whole = _as_one_test(grade, grader)
    results: dict[str, Any] = {"tests": [whole], "stdout_visibility": "hidden"}
    if "score" in whole:
        results["score"] = whole["score"]
    if grade.assignment.path:
        results |= {"output": whole["output"], "output_format": "text", "tests": []}
        for name, earned, possible, reason in grade.parts + grade.changes:
            output = "\n".join(filter(None, [reason, grade.results.advice.get(name)]))
            results["tests"].append(_test(name, output, score=earned, max_score=possible))
    if grade.results.tally.games:
        order = "asc" if grade.assignment.rules.LOWER_IS_BETTER else "desc"
        mean = round(grade.results.tally.score.value, 2)
        results["leaderboard"] = [{"name": "Mean score", "value": mean, "order": order}]
    return results


def autograder_results(grade: Grade, grader: Grader) -> dict[str, Any]:
    """Gradescope shows nothing at all unless there is a score."""
    results = student_results(grade, grader)
    games, planned = grade.results.tally.games, len(grader.schedule)
    if grade.results.missing_library:  # the autograder has every library that the assignment allows
        cause = grade.results.machine_failure.splitlines()[0]
        tests = [
            _test(name.capitalize(), f"not played: {cause}", score=0, max_score=scheme.full_mark)
            for name, scheme in grade.assignment.parts.items()
        ]
        results |= {"score": 0, "tests": tests, "output": f"{results['output']}\n\nThen hand it in again."}
    elif grade.mark is None:
        results |= {
            "score": 0,
            "output": f"{results['output']}\n\nThis 0 is not your mark. Tell your teacher.",
        }
    elif games < planned:
        results["output"] += (
            f"\n\nTime ran out, so this mark is from the first {games:,} of {planned:,} games."
        )
    return results


def class_results(grades: Sequence[Grade], grader: Grader) -> dict[str, Any]:
    """Gradescope takes one submission's results; for a class, each student is one of the tests."""
    if len(grades) == 1:
        return student_results(grades[0], grader)
    return {"tests": [_as_one_test(grade, grader) for grade in grades]}


def _as_one_test(grade: Grade, grader: Grader) -> dict[str, Any]:
    tally, assignment = grade.results.tally, grade.assignment
    test = _test(grade.student.name, games_text(grade, setting_of(assignment, tally.games)))
    if grade.mark is not None:
        test["score"] = grade.mark
        if assignment.parts:
            test["max_score"] = assignment.full_mark
    elif tally.games and assignment.rules.LOWER_IS_BETTER:
        # Points must rise with merit, so they are the margin over a bot that never arrives.
        test["score"] = max(0, round(grader.fault_result.score - tally.score.value, 2))
    elif tally.games:
        test["score"] = round(tally.score.value, 2)
    return test


def _test(name: str, output: str, **points: float) -> dict[str, Any]:
    return {"name": name, **points, "output": output, "output_format": "text", "name_format": "text"}
