"""What the server refuses, hides and bounds."""

import json
import socket
import time
import zlib
from base64 import urlsafe_b64encode
from collections import OrderedDict
from contextlib import ExitStack

import anyio
import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.web.functions import call, play
from fogwalk.web.server.guard import MAX_BODY_BYTES, Guard
from fogwalk.web.server.routes import FIRST_GAME, FIRST_MAZE
from fogwalk.web.server.workers import WorkerPool
from fogwalk.wumpus.search.solver import Problem, store
from tests.support import fogwalk
from tests.web.driving import open_file, packed, serving


def start(client, rival=None, **setup):
    return client.post("/api/games", json={"setup": setup, "rival": rival})


def test_every_answer_carries_a_strict_policy(client):
    for path in "/", "/static/main.js", "/api/site", "/missing":
        policy = client.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "'unsafe-" not in policy  # WebAssembly is allowed, but neither eval nor inline code


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1"}, 200),
        ({"host": "elsewhere.example"}, 400),
        ({"host": "127.0.0.1.elsewhere.example"}, 400),
        ({"host": "[broken"}, 400),
        ({"origin": "http://elsewhere.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
    ],
)
def test_host_and_origin_are_checked(client, headers, status):
    assert client.get("/api/site", headers=headers).status_code == status


def test_a_shared_server_answers_to_numbers_and_to_its_own_name():
    shared, private = Guard(None, "0.0.0.0"), Guard(None, "127.0.0.1")
    assert shared.answers_to("192.0.2.7:8642") and shared.answers_to(f"{socket.gethostname()}:8642")
    assert not shared.answers_to("elsewhere.example:8642") and not private.answers_to("192.0.2.7:8642")


@pytest.mark.parametrize(
    ("rules", "worlds", "moves"),
    [
        ("classic", [". . W\n. . G\n. . .\n", "G W P\n. . .\n. . .\n"], ["left", "right"]),
        ("uci", [". . . W\n. . . G\n. . . .\n. . . .\n", "G W P . .\n" + ". . . . .\n" * 5], ["forward"]),
        ("robot", [". . W\n. . G\n. . .\n", "G W P\n. . .\n. . .\n"], ["east"]),
        ("race", [". . . W\n. . . G\n. . . .\n", ". . . .\n. . . .\nP W G .\n"], ["right"]),
    ],
)
def test_worlds_that_differ_only_in_the_fog_give_the_same_answers(client, rules, worlds, moves):
    def answers(world):
        news = start(client, rules=rules, world=packed(rules, world)).json()
        game = f"/api/games/{news.pop('id')}"
        moved = [client.post(game, json={"action": move}).json() for move in moves]
        return news, moved, client.post(f"{game}/hint").json()

    assert answers(worlds[0]) == answers(worlds[1])


@pytest.mark.parametrize("rules", ["amazebot", "amazebot-2012"])
def test_a_maze_is_sent_only_when_the_game_ends(client, rules):
    news = start(client, rules=rules, seed=1).json()
    assert set(news["frame"]["marks"].values()) == {"start", "goal"}
    other = start(client, rules=rules, seed=2).json()
    assert {key for key in news if news[key] != other[key]} == {"id", "frame"}
    end = client.post(f"/api/games/{news['id']}", json={"action": "stop"}).json()
    assert "wall" in end["truth"]["marks"].values()


def test_a_request_cannot_name_a_file_or_a_program(client, tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for name in str(bot), f"py:{bot}", f"json:python {bot}":
        watched = client.post("/api/watch", json={"setup": {"rules": "classic"}, "bots": [name]})
        assert watched.status_code == start(client, rival=name, rules="race").status_code == 400
        record = {"rules": "classic", "world": ". G\n. W", "actions": ["climb"], "bot": name, "seed": 1}
        assert client.post("/api/film", json={"record": json.dumps(record)}).status_code == 200
    assert not (tmp_path / "ran").exists()
    assert client.get("/static/%2e%2e/assets.py").status_code == 404


def test_a_scenario_does_not_make_the_server_read_its_map(client, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    scenario = f"version 1\n0\t{tmp_path / 'a.map'}\t2\t1\t0\t0\t1\t0\t1\n"
    about = {"name": str(tmp_path / "a.map.scen"), "rules": "amazebot"}
    assert client.post("/api/open", params=about, content=scenario).status_code == 400


@pytest.mark.parametrize(
    ("setup", "cause"),
    [
        ({"rules": "classic", "size": "17x4"}, "up to 16x16"),
        ({"rules": "amazebot", "size": "2000"}, "up to 64x64"),
        ({"rules": "amazebot", "puzzle": "easy"}, "no no-guess worlds"),
        ({"rules": "classic", "seed": -1}, "seed"),
        ({"rules": "classic", "pits": "nan"}, "from 0 to 1"),
        ({"rules": "classic", "world": urlsafe_b64encode(zlib.compress(b"." * 10**7)).decode()}, "damaged"),
    ],
)
def test_a_setup_past_the_limits_is_refused(client, setup, cause):
    answer = start(client, **setup)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_an_upload_is_bounded(client, served):
    host, port = served.removeprefix("http://").rstrip("/").split(":")
    for header, status in (
        (f"Content-Length: {MAX_BODY_BYTES + 1}", b"413"),
        ("Transfer-Encoding: chunked", b"411"),
    ):
        with socket.create_connection((host, int(port))) as connection:
            connection.sendall(f"POST /api/open HTTP/1.1\r\nHost: {host}\r\n{header}\r\n\r\n".encode())
            assert connection.recv(100).split()[1] == status


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b'{"action": 1}'])
def test_a_malformed_body_is_refused(client, body):
    for route in "games", "games/any":
        answer = client.post(f"/api/{route}", content=body, headers={"content-type": "application/json"})
        assert answer.status_code == 400
        assert answer.json()["error"][0].isalpha()


def test_an_illegal_move_changes_nothing(client):
    game = f"/api/games/{start(client, rules='classic').json()['id']}"
    assert "unknown action" in client.post(game, json={"action": "fly"}).json()["error"]
    assert client.post(game, json={"action": "climb"}).json()["players"][0]["score"] == -1
    assert "the game is over" in client.post(game, json={"action": "left"}).json()["error"]


def test_the_game_played_least_lately_makes_room(monkeypatch):
    monkeypatch.setattr(play, "MAX_LIVE_GAMES", 2)
    monkeypatch.setattr(play, "_games", OrderedDict())
    new = {"setup": {"rules": "classic"}}
    first, second = (call("start_game", new)["id"] for _ in range(2))
    call("move", {"id": first, "action": "left"})
    call("start_game", new)
    assert call("move", {"id": first, "action": "left"})["players"][0]["steps"] == 2
    with pytest.raises(InputError, match="no longer holds"):
        call("move", {"id": second, "action": "left"})


def test_work_past_its_time_limit_is_stopped():
    async def sleep_too_long():
        await WorkerPool(seconds=1).run(time.sleep, 1000)

    with pytest.raises(InputError, match="limit of 1 seconds"):
        anyio.run(sleep_too_long)


def test_time_spent_waiting_for_the_compiler_is_not_counted():
    answers = []

    async def outlast_the_limit():
        pool = WorkerPool(seconds=0.01)
        pool.ready = anyio.Event()
        answers.append(await pool.run(time.sleep, 0.1))
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(pool.run, time.sleep, 1000)
            await anyio.wait_all_tasks_blocked()
            pool.ready.set()

    with pytest.raises(ExceptionGroup) as stopped:
        anyio.run(outlast_the_limit)
    assert stopped.group_contains(InputError, match="limit of 0.01 seconds") and answers == [None]


def test_a_new_server_compiles_unasked_and_answers_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path))
    lock = ExitStack()  # while the test holds the solver's lock, the server's compiling cannot end
    lock.enter_context(store.one_at_a_time(Problem.of(find_rules("classic"), Size(4, 4))))
    with lock, serving() as address:
        request = {"setup": {"rules": "classic"}}
        started = httpx.post(f"{address}api/start_game", json=request, trust_env=False, timeout=None)
        assert started.json()["id"] and not list(tmp_path.rglob("*.table"))
        lock.close()
        while not any(path.suffix != ".lock" for path in tmp_path.glob("kernels/*")):
            time.sleep(0.05)  # the test's time limit ends this if nothing is ever compiled


@pytest.mark.parametrize("game", [FIRST_GAME, FIRST_MAZE])
def test_the_games_that_warm_a_server_up_can_be_played(game):
    """The server says nothing if they fail."""
    record = json.loads(call("watch_bots", game)["record"])
    assert record["actions"] and not record.get("faults")


def test_a_busy_port_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in fogwalk("serve", "--no-open", "--port", port, status=2).stderr


@pytest.mark.parametrize(("bot", "cause"), [("missing.py", "no such file"), ("expret", 'mean "expert"')])
def test_a_mistaken_bot_is_reported_at_the_start(bot, cause):
    assert cause in fogwalk("serve", "--no-open", "--port", 0, "--bot", bot, status=2).stderr


places = st.integers(-1, 6)
marks = st.sampled_from(["pit", "wumpus", "gold", "wall", "start", "goal", "recharger", "other"])


@settings(max_examples=150)
@given(
    st.sampled_from(["classic", "robot", "race", "amazebot", "amazebot-2012", "micromouse"]),
    st.tuples(places, places),
    st.lists(st.tuples(places, places, marks), min_size=12, max_size=30),
    st.lists(st.tuples(places, places, st.sampled_from(["north", "east", "south", "west"]))),
)
def test_any_paint_gets_a_verdict(rules, size, paint, walls):
    verdict = call(
        "judge_world", json.loads(json.dumps({"rules": rules, "size": size, "marks": paint, "walls": walls}))
    )
    assert ("problem" in verdict) != ("obstacle" in verdict)


@given(st.binary(max_size=300) | st.text('{}[]":,.#PWG 0123\n', max_size=80).map(str.encode))
def test_any_file_opens_or_is_explained(data):
    try:
        assert "world" in open_file(data, "upload", "classic")
    except InputError as error:
        assert str(error).startswith("upload")
