"""The tasks, run by Inspect itself with scripted models."""

import json
import re
from collections import Counter
from hashlib import sha256
from math import isnan
from pathlib import Path

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.files.record_file import from_json
from fogwalk.core.grid import Size
from fogwalk.llm import tasks
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.review.no_guess import DIFFICULTIES
from fogwalk.wumpus.rules.world import Percept
from fogwalk.wumpus.search.solver import Problem, solver_for
from tests.support import json_lines
from tools.make_decisions import is_only_best, way_on


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "inspect"))
    Path("quiet.txt").write_text("fogwalk cave 1\nW . P\n. . .\n. . G\n")


def run(task, script, **options):
    """The log of a model whose reply is `script(messages)`: a text, or a whole output."""

    def reply(messages, *_):
        output = script([message.text for message in messages])
        output = ModelOutput.from_content("script", output) if isinstance(output, str) else output
        output.usage = ModelUsage(input_tokens=7, output_tokens=3, total_tokens=10)
        return output

    model = get_model("mockllm/script", custom_outputs=reply, memoize=False)
    [log] = inspect_ai.eval(task, model, display="none", log_realtime=False, **options)
    return log


def means(log):
    assert log.status == "success", log.error
    assert all(set(score.metrics) == {"mean", "stderr"} for score in log.results.scores)
    return {score.name: score.metrics["mean"].value for score in log.results.scores}


def in_turn(*replies):
    return lambda messages: replies[len(messages) // 2]


def perfect(messages):
    """Plays from the text alone."""
    solver = solver_for(Problem.of(find_rules("classic"), Size(4, 4)))
    state, actions = solver.start, ["", *(reply.split("*")[2] for reply in messages[1::2])]
    for action, text in zip(actions, messages[::2], strict=True):
        report = text.rpartition("## The game")[2]
        state = solver.after(state, action, Percept(*(sense in report for sense in Percept._fields)))
    return f"Left or right? Let me think.\n**{solver.best_actions(state)[0]}**."


def test_perfect_play_has_no_regret_and_is_shown_beside_the_bots_on_the_same_worlds():
    log = run(tasks.wumpus(games=8, seed=3), perfect)
    found = means(log)
    assert found["regret"] == found["invalid"] == found["unfinished"] == 0
    assert found["score"] == found["optimum"] > 100
    assert found["random_regret"] > found["safe_regret"] >= 0
    for bot in "random", "safe":
        games = json_lines("run", "--rules", "classic", "--bot", bot, "--games", 8, "--seed", 3)
        assert found[bot] == pytest.approx(sum(game["score"] for game in games) / 8)
    assert found["tokens"] == 10 * sum(len(sample.messages) // 2 for sample in log.samples) / 8


def test_always_leaving_loses_the_optimum_and_one_point():
    log = run(tasks.wumpus(games=30), lambda messages: "Climb.")
    assert means(log)["score"] == -1
    # The regret depends on the first percept alone, so its exact mean follows from their chances.
    by_percept = {sample.input.splitlines()[-2]: sample.score.value["regret"] for sample in log.samples}
    assert len(by_percept) == 4
    breeze, stench, total = 1 - 0.8**2, 2 / 15, 0
    for text, regret in by_percept.items():
        total += (
            regret
            * (breeze if "breeze" in text else 1 - breeze)
            * (stench if "stench" in text else 1 - stench)
        )
    assert round(total, 2) == 346.67


def test_babble_is_asked_again_and_counted_and_gains_nothing():
    babble = run(tasks.wumpus(worlds="quiet.txt"), lambda messages: "I have one arrow left.")
    leaves = run(
        tasks.wumpus(worlds="quiet.txt"), in_turn("Hm.", "Left or right", "left", "Hm.", "Hm.", "climb")
    )
    found, left = means(babble), means(leaves)
    assert (found["invalid"], found["unfinished"], found["deaths"], found["tokens"]) == (3, 1, 0, 30)
    assert (left["invalid"], left["unfinished"], left["score"]) == (4, 0, -2)
    assert found["regret"] == pytest.approx(left["regret"] - 2) and found["regret"] > 400
    assert leaves.samples[0].messages[2].text.startswith("That was not clear.")


@pytest.mark.parametrize(("task", "limit"), [({"max_calls": 5}, {}), ({}, {"token_limit": 55})])
def test_a_loop_is_stopped_and_pays_for_what_it_left_unplayed(task, limit):
    found = means(run(tasks.wumpus(worlds="quiet.txt", **task), lambda messages: "left", **limit))
    assert (found["score"], found["unfinished"], found["deaths"]) == (-5, 1, 0)
    assert found["regret"] > 400


def test_a_reply_that_was_cut_off_or_did_not_fit_is_not_played():
    cut, full = (ModelOutput.from_content("script", "forward", why) for why in ("max_tokens", "model_length"))
    found = means(run(tasks.wumpus(worlds="quiet.txt"), in_turn(cut, full)))
    assert (found["score"], found["invalid"], found["unfinished"]) == (0, 1, 1)


@pytest.mark.parametrize("options", [{}, {"score_on_error": True}])
def test_a_providers_error_is_never_scored(options):
    calls = iter(
        ["left", ConnectionError("429"), ModelOutput.from_content("script", "", error="busy"), "climb"]
    )

    def unreliable(messages):
        if isinstance(reply := next(calls), Exception):
            raise reply
        return reply

    log = run(tasks.wumpus(games=3, size="2x2"), unreliable, fail_on_error=False, max_samples=1, **options)
    assert [bool(sample.error) for sample in log.samples] == [True, True, False]
    assert (means(log)["score"], means(log)["deaths"], means(log)["invalid"]) == (-1, 0, 0)
    assert len(list(Path("records").iterdir())) == 1


def test_a_game_is_a_record_with_the_models_words_and_its_claims_are_audited():
    replies = [
        "It is quiet.\nSafe: (1,2), (2,1)\nAction: left",
        "Action: forward",  # no cells, so it is asked again
        "Safe: (1,2) (2,2)\nAction: forward",
        "Onward!\nSafe: none\nAction: forward",
    ]
    log = run(tasks.wumpus(worlds="quiet.txt", audit=True), in_turn(*replies))
    found = means(log)
    assert (found["deaths"], found["invalid"], found["unsound"], found["missed"]) == (1, 1, 1, 1)
    assert log.samples[0].messages[-1].text == "You have died. The game is over, and your score is -1003."
    [path] = Path("records").iterdir()
    [review] = json_lines("review", path)
    assert (review["bot"], sum(review["regrets"])) == ("mockllm/script", pytest.approx(found["regret"]))
    record = from_json(json.loads(path.read_text()), find_rules)
    assert [notes.text for notes in record.notes] == [replies[0], *replies[2:]]
    assert record.notes[0].marks == {(0, 1): ("safe",), (1, 0): ("safe",)}


def test_a_rule_file_is_told_and_played_and_its_regret_is_not_made_up():
    Path("new.toml").write_text(
        'fogwalk = 1\nbase = "classic"\n[board]\nsize = "3x3"\nwumpuses = 2\n[score]\naction = -7\n'
    )
    log = run(tasks.wumpus(rules="new.toml", games=2), lambda messages: "climb")
    assert "There are 2 wumpuses" in log.samples[0].input and "-7 for every action" in log.samples[0].input
    found = means(log)
    assert found["score"] == -7 and isnan(found["regret"]) and "expert" in found and "optimum" not in found


def test_the_prompt_gives_the_size_only_if_the_rules_do():
    assert "grid of 3x2 cells" in tasks.wumpus(size="3x2", games=1).dataset[0].input
    assert "9x9" not in tasks.wumpus(rules="uci", size="9x9", games=1).dataset[0].input


@pytest.mark.parametrize("rules", ["amazebot", "amazebot-2012", "micromouse"])
def test_a_maze_is_played(rules):
    played = fogwalk.play(rules, "replanner", size="7x7", seed=0)
    log = run(tasks.maze(rules, games=1), in_turn(*(f"{action.title()}." for action in played.actions)))
    found = means(log)
    assert found["score"] == found["replanner"] == played.score and found["won"] == 1
    assert (found["full_map"] <= played.score) == (rules == "micromouse")
    assert "You have won." in log.samples[0].messages[-1].text


def test_the_decisions_never_change_and_each_has_its_grade_and_one_best_action():
    text = tasks.DECISIONS.read_text(encoding="utf-8")
    assert sha256(text.encode()).hexdigest()[:16] == "3ec0ad9578a8aabe"
    entries = [json.loads(line) for line in text.splitlines()]
    for entry in entries:
        start = from_json(entry["start"], find_rules)
        grade, way = way_on(knowledge_at(start))
        assert (grade, way[0]) == (entry["grade"], entry["best"]) and is_only_best(start, way)
    assert set(Counter((entry["grade"], entry["best"]) for entry in entries).values()) == {8}


def test_decisions_are_scored_by_grade():
    task = tasks.decisions(audit=True)
    samples = {sample.input: sample for sample in task.dataset}

    def knows_the_first_two_grades(messages):
        sample = samples[messages[0]]
        replies = {"easy": sample.target, "medium": sample.target, "hard": "grab", "fiendish": "dance"}
        return f"Safe: none\nAction: {replies[sample.metadata['grade']]}"

    log = run(task, knows_the_first_two_grades, limit=4)
    found = means(log)
    assert [found[grade] for grade in DIFFICULTIES] == [1, 1, 0, 0] and found["correct"] == 0.5
    easy, medium, hard, fiendish = (sample.score.value["regret"] for sample in log.samples)
    assert (easy, medium, hard) == (0, 0, pytest.approx(1)) and fiendish > 1000
    assert (found["invalid"], found["unsound"]) == (3 / 4, 0)
    assert log.samples[2].score.value["missed"] == 2  # the wumpus is at (2,2), so (3,1) and (1,3) are safe


@pytest.mark.parametrize(
    ("task", "arguments", "cause"),
    [
        (tasks.wumpus, {"rules": "race"}, "race is not one"),
        (tasks.wumpus, {"rules": "clasic"}, 'Did you mean "classic"'),
        (tasks.wumpus, {"games": 0}, "games is a whole number"),
        (tasks.wumpus, {"max_calls": "many"}, "max_calls is a whole number"),
        (tasks.wumpus, {"audit": "please"}, "true or false"),
        (tasks.wumpus, {"records": "quiet.txt"}, "cannot write it"),
        (tasks.maze, {"rules": "classic"}, "not classic"),
        (tasks.decisions, {"grade": "tough"}, "unknown grade"),
    ],
)
def test_a_bad_argument_is_refused_before_any_call(task, arguments, cause):
    with pytest.raises(fogwalk.InputError, match=re.escape(cause)):
        task(**arguments)
