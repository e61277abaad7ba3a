"""The names by which Inspect finds the tasks. Lines here are only ever added, never changed."""

import inspect

import pytest
from inspect_ai.util import registry_create

from fogwalk.llm import tasks

OPTIONS = {
    "wumpus": "rules games seed size pits worlds max_calls audit records",
    "maze": "rules games seed size battery family worlds max_calls records",
    "decisions": "grade audit records",
}
SMALL = {"wumpus": {"rules": "uci", "games": 1}, "maze": {"games": 1}, "decisions": {}}


@pytest.mark.parametrize("name", OPTIONS)
def test_a_task_keeps_its_name_and_its_options(name, tmp_path):
    task = registry_create("task", f"fogwalk/{name}", records=str(tmp_path), **SMALL[name])
    assert task.name == f"fogwalk/{name}" and len(task.dataset) > 0
    assert set(OPTIONS[name].split()) <= set(inspect.signature(getattr(tasks, name)).parameters)
