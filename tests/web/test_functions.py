"""The site's functions, called with no server."""

import json
import subprocess
import sys

import pytest

from fogwalk.core.errors import InputError
from fogwalk.web.functions import FUNCTIONS, call

ABSENT = ["anyio", "fastapi", "numba", "numpy", "psutil", "pydantic", "rich", "serial", "starlette", "typer"]

# Calls every function, and prints each name with its answer.
TOUR = """
import json, sys
sys.modules.update(dict.fromkeys(sys.argv[1:]))  # importing any of these now fails
from fogwalk.web.functions import as_json, call

def ask(function, /, **request):
    answer = json.loads(as_json(call(function, request)))
    print(json.dumps([function, {key: value for key, value in answer.items() if key != "id"}]))
    return answer

games = {"race": ["ki", "nick"], "uci": ["safe"], "robot": ["safe"]}
games |= {"amazebot": ["mapper"], "micromouse": ["mapper"]}
for rules, bots in games.items():
    setup = {"rules": rules, "seed": 3, "size": "12" if rules == "amazebot" else "5"}
    record = ask("watch_bots", setup=setup, bots=bots)["record"]
    ask("replay", record=record)
    ask("review", record=record)
    game = ask("start_game", setup=setup)["id"]
    ask("hint", id=game)
    ask("move", id=game, action=json.loads(record)["actions"][0])
    ask("list_bots", setup=setup)
    ask("starter", setup=setup)
    ask("show_world", setup=setup)
    content = ask("write_world", setup=setup, format="fogwalk")["content"]
    ask("open_file", content=content, name="a", rules=rules)
ask("retry", record=ask("watch_bots", setup={"rules": "uci"}, bots=["safe"])["record"], step=0, actions=[])
ask("find_puzzle", setup={"rules": "classic", "puzzle": "easy"})
ask("judge_world", rules="classic", size=[3, 3], marks=[[2, 2, "gold"]])
ask("lesson", name=ask("list_lessons")["tracks"][0]["lessons"][0]["name"])
ask("advisor", line="0")
ask("referee", setup={"rules": "robot"}, commands=["north"])
print(json.dumps(["site", [rules["form"] for rules in call("site", {})["rules"]]]))
"""


def test_every_function_gives_the_same_answers_without_the_heavy_packages():
    def tour(*absent):
        done = subprocess.run([sys.executable, "-c", TOUR, *absent], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    answers = tour(*ABSENT)
    assert answers == tour()
    assert {name for name, _ in answers} == set(FUNCTIONS)


@pytest.mark.parametrize(
    ("name", "request_", "cause"),
    [
        ("nothing", {}, "no such function"),
        ("start_game", {}, "setup is missing"),
        ("start_game", {"setup": []}, "setup must be an object"),
        ("start_game", {"setup": {"rules": "classic", "wild": "true"}}, 'unknown classic option "wild"'),
        ("start_game", {"setup": {"rules": "race", "wild": "maybe"}}, "wild is true or false"),
        ("start_game", {"setup": {"rules": "amazebot", "battery": "100001"}}, "at most 100,000"),
        ("start_game", {"setup": {"rules": "./classic"}}, "unknown rule set"),
        ("watch_bots", {"setup": {"rules": "race"}, "bots": []}, "length of bots must be from 1 to 2"),
        ("judge_world", {"rules": "race", "size": [1], "marks": []}, "length of size"),
        ("advisor", {"facing": "up"}, 'unknown facing "up"'),
    ],
)
def test_a_wrong_request_is_explained(name, request_, cause):
    with pytest.raises(InputError, match=cause):
        call(name, request_)
