"""A class on one server: finding it, and not holding each other up."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import anyio
import psutil
import pytest
import segno

from fogwalk.cli.playing.serve import announce
from fogwalk.web.functions import call
from fogwalk.web.functions.requests import Refusal
from fogwalk.web.server import workers
from fogwalk.web.server.routes import Dispatcher
from tests.web.driving import visit

OWN = {"setup": {"rules": "classic"}, "bots": ["mine.py"]}


@pytest.fixture
def thinkers(bot_folder):
    """Makes the server's own bot loop. A call waits until so many processes run it, and gives them."""
    (bot_folder / "hold").touch()
    for old in bot_folder.glob("thinking-*"):
        old.unlink()

    def wait_for(count):
        while len(files := list(bot_folder.glob("thinking-*"))) < count:
            time.sleep(0.02)
        return [psutil.Process(int(file.name.partition("-")[2])) for file in files]

    yield wait_for
    (bot_folder / "hold").unlink(missing_ok=True)


def test_a_bot_that_loops_holds_up_no_move_no_hint_and_no_other_bot(client, bot_folder, thinkers):
    with ThreadPoolExecutor() as threads:
        looping = [threads.submit(client.post, "/api/watch_bots", json=OWN) for _ in range(2)]
        try:
            thinkers(2)
            game = client.post("/api/start_game", json={"setup": {"rules": "classic"}}).json()["id"]
            assert client.post("/api/move", json={"id": game, "action": "left"}).is_success
            assert client.post("/api/hint", json={"id": game}).is_success
            assert client.post("/api/watch_bots", json=OWN | {"bots": ["safe"]}).is_success
            assert not any(each.done() for each in looping)
        finally:
            (bot_folder / "hold").unlink()
    assert all(each.result().is_success for each in looping)


def test_long_work_makes_way_for_the_next(monkeypatch):
    monkeypatch.setattr(workers, "LONG_SECONDS", 0.1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    async def two_long_and_a_short():
        pool = workers.WorkerPool(seconds=100)
        async with anyio.create_task_group() as tasks:
            for _ in range(2):
                tasks.start_soon(pool.run, time.sleep, 1000)
            await anyio.wait_all_tasks_blocked()
            assert await pool.run(abs, -1) == 1
            tasks.cancel_scope.cancel()

    anyio.run(two_long_and_a_short)


@pytest.mark.parametrize(("difficulty", "fails"), [("hard", False), ("impossible", True)])
def test_a_class_that_opens_one_puzzle_causes_one_search(difficulty, fails):
    searches, answers = [], []

    async def search(work, *arguments):
        searches.append(arguments)
        await anyio.sleep(0.01)
        return workers._in_worker(workers.OFFER, 100, work, arguments)

    async def pupil(dispatcher):
        request = {"setup": {"rules": "classic", "seed": "7", "puzzle": difficulty}}
        try:
            answers.append((await dispatcher.answer("start_game", request)).partition('"id"')[0])
        except Refusal as error:
            answers.append(str(error))

    async def lesson():
        dispatcher = Dispatcher()
        dispatcher.pools["quick"] = SimpleNamespace(run=search)
        async with anyio.create_task_group() as tasks:
            for _ in range(30):
                tasks.start_soon(pupil, dispatcher)

    anyio.run(lesson)
    assert (len(searches), len(answers), len(set(answers))) == (1, 30, 1)
    assert ("frame" not in answers[0]) == fails


def test_a_puzzle_that_was_found_is_the_one_that_its_link_makes():
    setup = {"rules": "classic", "seed": 7, "puzzle": "hard"}
    found = setup | call("find_puzzle", {"setup": setup})
    assert call("show_world", {"setup": found}) == call("show_world", {"setup": setup})


def networks(monkeypatch, **numbers):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=numbers[name])] for name in numbers}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in numbers}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)


def test_a_shared_server_prints_its_network_address_and_a_qr_code_of_it(monkeypatch, capsys):
    networks(monkeypatch, lo="127.0.0.1", docker0="198.51.100.1", unplugged="192.0.2.9", wlan0="192.0.2.7")
    announce("0.0.0.0", 8642)
    own, others, *picture = capsys.readouterr().out.splitlines()
    assert "http://127.0.0.1:8642/" in own
    assert others.endswith("http://192.0.2.7:8642/ or http://198.51.100.1:8642/")
    rows = [[mark not in light for mark in line] for line in picture for light in ("█▀", "█▄")]
    code = [[*map(bool, row)] for row in segno.make_qr("http://192.0.2.7:8642/").matrix_iter(border=2)]
    assert rows[: len(code)] == code


def test_a_server_that_nobody_else_can_reach_prints_no_code(monkeypatch, capsys):
    networks(monkeypatch, lo="127.0.0.1")
    announce("127.0.0.1", 8642)
    announce("0.0.0.0", 8642)
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 2
    assert printed.err.count("on no network") == 1


# Last, since no other event loop can run once the browser has started.
@pytest.mark.parametrize("leave", [lambda page: page.click(".brand"), lambda page: page.close()])
def test_work_ends_when_its_page_has_gone(page, server, thinkers, leave):
    visit(page, server)
    page.get_by_role("navigation").get_by_role("link", name="Watch").click()
    [process] = thinkers(1)
    leave(page)
    process.wait(timeout=60)  # well before the site's own limit
