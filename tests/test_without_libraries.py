"""numba only makes things fast, and FastAPI only serves the site: no result depends on either."""

import json
import subprocess
import sys

import fogwalk
from fogwalk.catalog import bot_names, built_in_rule_names, find_rules
from fogwalk.core.errors import MachineError
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.review.hints import hint_for
from tests.support import ROOT

ABSENT = ["numba", "llvmlite", "fastapi", "pydantic"]
MESSAGE = "the bot expert needs numba, which is not installed here (pip install numba)"
PAIRS = [(rules, bot) for rules in built_in_rule_names() for bot in bot_names(rules)]


def result_of(rules, bot):
    """A game's actions and score, and the odds and reasons at its end; or why it cannot be played."""
    is_maze = find_rules(rules).FAMILY == "maze"
    try:
        record = fogwalk.play(rules, bot, seed=4, size=9 if is_maze else None)
    except MachineError as error:
        return str(error)
    assert not record.faults
    reasoning = None if is_maze else hint_for(knowledge_at(record)).to_json()
    return json.loads(json.dumps([record.actions, record.score, reasoning]))


def without(libraries, code, *arguments):
    blocking = f"import sys; sys.modules.update(dict.fromkeys({libraries}))\n"
    command = [sys.executable, "-c", blocking + code, *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_every_bot_plays_and_reasons_the_same_or_says_that_it_needs_numba():
    done = without(
        ABSENT,
        "import json; from tests.test_without_libraries import PAIRS, result_of\n"
        "print(json.dumps([result_of(*pair) for pair in PAIRS]))",
    )
    assert done.returncode == 0, done.stderr
    results = dict(zip(PAIRS, json.loads(done.stdout), strict=True))
    refused = {pair for pair, result in results.items() if result == MESSAGE}
    assert {bot for _, bot in refused} == {"expert"}
    assert {"classic", "amazebot"} <= {rules for rules, _ in refused}
    assert not {"race", "micromouse"} & {rules for rules, _ in refused}
    for pair in results.keys() - refused:
        assert results[pair] == result_of(*pair), pair


def test_a_bot_that_needs_numba_is_not_scored(tmp_path):
    records = tmp_path / "games.jsonl"
    words = ["run", "--rules", "classic", "--bot", "expert", "--games", "3", "--json", "--record", records]
    done = without(["numba"], "from fogwalk.cli.app import main; main()", *words)
    assert (done.returncode, done.stdout, done.stderr) == (1, "", f"error: {MESSAGE}\n")
    assert not records.exists()
