"""The audit names two misreadings in the logic lessons' agent, and does not blame them for other bugs."""

import pytest

import fogwalk
from fogwalk.wumpus.review.misreadings import SENSES_SWAPPED, TURNS_SWAPPED
from tests.lessons.answers import LESSONS, file_with

TOLD = "self.here, percept.breeze, percept.stench"
RETURN = "        return action\n"


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        (TOLD, "self.here, percept.stench, percept.breeze", {SENSES_SWAPPED}),
        (RETURN, '        return {"left": "right", "right": "left"}.get(action, action)\n', {TURNS_SWAPPED}),
        (TOLD, "self.here, percept.stench, percept.stench", set()),
        (TOLD, "self.here, percept.breeze, percept.breeze", set()),
        ("ask(kb, negate(pit(cell)), dpll) and ", "", set()),
        ("clauses.append(around)", "clauses += [[each] for each in around]", set()),
    ],
)
def test_a_misreading_is_named_only_where_it_is_the_bug(old, new, named):
    lesson, names = LESSONS["logic-agent"], {}
    source = file_with(lesson, lesson.solution)
    assert old in source
    exec(source.replace(old, new), names)
    records = [fogwalk.play("classic", names["Logician"], seed=seed, trace=True) for seed in range(8)]
    kinds = {finding.kind for record in records for finding in fogwalk.audit(record).unsound}
    assert kinds
    assert kinds & {SENSES_SWAPPED, TURNS_SWAPPED} == named
