"""What the Code and Learn pages do with a visitor's Python, tried without a browser."""

import json
from pkgutil import resolve_name

import pytest

import fogwalk
from fogwalk.catalog import built_in_rule_names, find_rules
from fogwalk.core.errors import MachineError
from fogwalk.lessons.lesson import all_lessons
from fogwalk.web.functions import FUNCTIONS, as_json, call
from fogwalk.web.functions.setups import Setup
from fogwalk.web.own_code import guarded, lessons
from fogwalk.web.own_code.many_games import play_built_in, play_own
from fogwalk.web.own_code.one_game import watch
from fogwalk.web.site import codemirror

CLASSIC = Setup("classic", 3)
HEAD = "import random\nfrom fogwalk import Bot, Notes\nclass Mine(Bot):\n    def act(self, percept):\n"


def starter(rules):
    return call("starter", {"setup": {"rules": rules}})["source"]


@pytest.mark.parametrize("rules", built_in_rule_names())
def test_the_starter_plays_every_rule_set_as_its_file_does_in_a_terminal(rules, tmp_path):
    (path := tmp_path / "my_bot.py").write_text(starter(rules))
    rival = "nick" if find_rules(rules).MAX_PLAYERS > 1 else None
    summary = play_own(starter(rules), Setup(rules), 2, rival)
    native = fogwalk.play_many(rules, str(path), games=2, rival=rival, jobs=1)
    assert summary["scores"] == [game["score"] for game in native]
    assert summary["problem"] is None
    assert "unsound" not in [error["heading"] for error in summary["audit"]["errors"]]


@pytest.mark.parametrize(
    ("body", "line", "why"),
    [
        ("return (", 5, "SyntaxError"),
        ("return precept", 5, "NameError"),
        ("random.choice([])", 5, "IndexError"),
        ("import no_such_module", 5, "only fogwalk and Python's standard library"),
        ("input()", 5, "take input() out"),
        ("raise SystemExit", 5, "SystemExit"),
        ("raise MemoryError", 5, "used up the memory"),
        ("pass", 4, "an action that the rules refuse"),
        ("while True:\n            for _ in range(999): pass", 5, "Does a loop never end?"),
        ("while True:\n            try: sum(1 for _ in 'ab')\n            except: pass", 5, "loop never end"),
        ("return 'climb'\n    def notes(self):\n        return 1 / 0", 7, "ZeroDivisionError"),
        ("return 'climb'\n    def __init__(self):\n        pass", 6, "__init__(self, briefing)"),
        ("return 'climb'\ndel Mine", None, "no bot in this file"),
    ],
)
def test_a_problem_names_its_line(body, line, why, monkeypatch):
    monkeypatch.setattr(guarded, "MAX_SECONDS", 0.05)
    source = f"{HEAD}        {body}\n"
    for answer in watch(source, CLASSIC), play_own(source, CLASSIC, 2):
        assert answer["problem"]["line"] == line
        assert why in answer["problem"]["why"]


def test_many_games_end_at_the_first_endless_loop(monkeypatch):
    monkeypatch.setattr(guarded, "MAX_SECONDS", 0.05)
    assert play_own(f"{HEAD}        while True: pass", CLASSIC, 500)["row"]["games"] == 1


def test_the_audit_and_the_worst_game_lead_to_the_same_game_on_the_board():
    hasty = starter("classic").replace(" and not percept.stench", "")
    summary = play_own(hasty, CLASSIC, 30)
    error, worst = summary["audit"]["errors"][0], summary["worst"][0]
    assert error["heading"] == "unsound"
    findings = watch(hasty, Setup("classic", error["seed"]))["replay"]["audit"]["findings"]
    assert (error["step"], error["why"]) in [(each["step"], each["why"]) for each in findings]
    shown = watch(hasty, Setup("classic", worst["seed"]))["replay"]["players"][0]
    assert shown["score"] == worst["score"] == min(summary["scores"]) < -1000


def test_a_built_in_bot_plays_the_same_games_however_many_it_has_played_before():
    for games in 40, 5:
        scores = [game["score"] for game in fogwalk.play_many("classic", "safe", games=games, jobs=1)]
        assert play_built_in("safe", CLASSIC, scores)["verdict"] == "too close to tell"
        assert play_built_in("safe", CLASSIC, [score - 1 for score in scores])["verdict"] == "behind"


def test_no_function_of_the_server_takes_code(client):
    for function in FUNCTIONS.values():
        assert "source" not in resolve_name(f"fogwalk.web.functions.{function.path}").__annotations__
    request = {"source": starter("classic"), "setup": {"rules": "classic"}}
    assert client.post("/api/fogwalk.web.own_code.one_game:watch", json=request).status_code == 404


def test_every_python_lesson_is_listed_and_opens_at_its_starter():
    listed = [each["name"] for track in call("list_lessons", {})["tracks"] for each in track["lessons"]]
    assert listed == [name for name, each in all_lessons().items() if each.track.language == "python"]
    for name in listed:
        shown = json.loads(as_json(call("lesson", {"name": name})))
        assert f"\n{shown['opensAt']}" in lessons.start(name, "")["source"]


def test_a_changed_codemirror_is_refused(monkeypatch, tmp_path):
    changed = {f"{name}/{file}": b"" for name, files in codemirror.FILES.items() for file in files}
    monkeypatch.setattr(codemirror, "cache_dir", lambda name: tmp_path / name)
    monkeypatch.setattr(codemirror, "fetch_files", lambda *_: changed)
    with pytest.raises(MachineError, match="not those that fogwalk has pinned"):
        codemirror.codemirror_bundle(None)
    assert list(tmp_path.iterdir()) == []
