"""`fogwalk site`, and what is particular to the static site. The other browser tests run on it too."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest
from playwright.sync_api import expect

from fogwalk import play
from fogwalk.core.errors import MachineError
from fogwalk.core.files.record_file import to_line
from fogwalk.core.files.writing import cache_dir
from fogwalk.web.functions import as_json, call
from fogwalk.web.site import pyodide
from tests.support import fogwalk
from tests.web import own_python
from tests.web.driving import QuietFiles, hosting, press, serious_faults, serving, settle, status, visit

COURSE = 'fogwalk = 1\nbase = "classic"\n[board]\nsize = "3x3"\n[score]\naction = -7\n'
LEARNER = """
from fogwalk.web.functions.in_browser import report

def loop() -> None:
    report("looping")
    while True:
        pass

def eat() -> str:
    eaten = []
    try:
        while True:
            eaten.append(bytearray(10**7))
    except MemoryError:
        return f"{len(eaten) * 10} MB"

def add(a: int, b: int) -> int:
    return a + b
"""
# What a script in Python's worker can reach of the test's own server, and of the browser's storage.
REACH = """async (address) => {
    const fails = (attempt) => Promise.resolve().then(attempt).then(() => false, () => true);
    const { fetch } = WorkerGlobalScope.prototype;  // the worker hides it behind one of its own
    return {
        origin: self.origin,
        fetch: await fails(() => fetch.call(self, address, { mode: "no-cors" })),
        script: await fails(() => import(address)),
        database: await fails(() => indexedDB.open("any")),
        caches: await fails(() => caches.keys()),
    };
}"""


@contextmanager
def watched(folder, before=lambda handler: None):
    """Host a folder; its address, and the paths asked for. `before` may answer, and then returns true."""
    paths = []

    class Handler(QuietFiles):
        def do_GET(self):
            paths.append(self.path)
            if not before(self):
                super().do_GET()

    with hosting(folder, Handler) as address:
        yield address, paths


@pytest.fixture(scope="module")
def booted(tabs, static_site):
    page = tabs.open({})
    visit(page, static_site)
    own_python.start(page, learner=LEARNER)
    yield page
    page.context.close()


def test_every_bot_on_offer_plays_as_it_does_here(booted):
    games = own_python.offered(booted)
    assert ("classic", ["expert"]) in games and ("race", ["expert", "nick"]) in games
    assert ("uci", ["expert"]) not in games and ("amazebot", ["expert"]) not in games
    for rules, bots in games:
        small = {"amazebot": {"size": 12, "battery": 2000}, "micromouse": {"size": 5}}
        options = small.get(rules.removesuffix("-2012"), {})
        assert own_python.differing_games(booted, rules, bots, range(2), **options) == [], (rules, bots)
    assert own_python.differing_games(booted, "classic", ["expert"], range(100)) == []
    # A tie that the rounding of a sum decides.
    assert own_python.differing_games(booted, "race", ["expert", "nick"], [169]) == []


def test_reviews_of_the_classic_cave_are_exact_and_as_they_are_here(booted):
    for bot in "random", "safe":
        for seed in range(6):
            record = to_line(play("classic", bot, seed=seed))
            review = own_python.call(booted, "review", record=record)
            assert "known exactly" in review["remark"]
            assert review == json.loads(as_json(call("review", {"record": record})))


def test_a_bot_that_cannot_play_a_board_is_not_offered_for_it(booted, static_site):
    visit(booted, f"{static_site}#watch?rules=classic&size=5x5&seed=1")
    expect(booted.get_by_label("Bot").locator("option", has_text="safe")).to_have_count(1)
    expect(booted.get_by_label("Bot").locator("option", has_text="expert")).to_have_count(0)
    visit(booted, f"{static_site}#watch?rules=amazebot&bot=expert&seed=1")
    expect(booted.locator("main")).to_contain_text("a browser cannot run")


def test_a_python_that_eats_memory_or_loops_is_stopped_and_replaced(booted):
    assert 300 < int(own_python.call(booted, "learner:eat").split()[0]) < 540
    stopped = booted.evaluate("python.call('learner:loop', {}, () => python.stop()).catch((e) => e.message)")
    assert stopped == "It was stopped."
    assert own_python.call(booted, "learner:add", a=1, b=2) == 3


def test_python_can_reach_neither_the_network_nor_the_sites_storage(page, site_folder):
    with watched(site_folder) as (address, paths):
        with page.expect_worker() as started:
            visit(page, f"{address}#race?seed=1")
        refused = dict.fromkeys(["fetch", "script", "database", "caches"], True)
        assert started.value.evaluate(REACH, f"{address}probe.js") == refused | {"origin": "null"}
    assert "/probe.js" not in paths
    page.errors.clear()


def test_progress_is_shown_and_a_failed_download_is_explained_and_tried_again(page, site_folder):
    go_on, is_mended = Event(), Event()

    def cut_short(handler):
        if ".wasm" in handler.path and not is_mended.is_set():
            go_on.wait()
            handler.send_response(200)
            handler.end_headers()
            handler.wfile.write(b"the first few bytes")
            return True
        return False

    with watched(site_folder, cut_short) as (address, paths):
        try:
            page.goto(address)
            page.get_by_role("link", name="Beat a colleague").click()  # the front page waits for nothing
            expect(page.locator("#loading")).to_contain_text("MB")
            assert serious_faults(page) == []
        finally:
            go_on.set()
        expect(page.locator("main")).to_contain_text("could not be downloaded. It came incomplete.")
        expect(page.locator("#loading")).to_be_empty()
        is_mended.set()
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("h1")).to_have_text("Race")
    assert sum("python_stdlib" in path for path in paths) == 1
    assert sum((site_folder / path[1:]).stat().st_size for path in set(paths) - {"/"}) < 8e6


@pytest.mark.parametrize("page", [{"service_workers": "allow"}], indirect=True)
def test_it_works_offline_after_one_visit_and_takes_up_a_new_version(page, site_folder, tmp_path):
    folder = Path(shutil.copytree(site_folder, tmp_path / "site"))
    with hosting(folder) as address:
        visit(page, address)
        page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    page.goto("about:blank")
    visit(page, f"{address}#watch?rules=classic&bot=expert&seed=5")
    expect(page.locator(".reports")).to_contain_text("Best play is known exactly")
    # Best play never visits these cells, so their file was not kept.
    world = "fogwalk cave 1\n. . . G\n. . . .\n. . . .\n. P P W\n"
    odd = ["left", "forward", "right", "forward", "forward", "forward", "right", "forward"]
    own_python.start(page)
    record = json.dumps({"rules": "classic", "world": world, "actions": odd})
    assert "estimated" in own_python.call(page, "review", record=record)["remark"]
    visit(page, f"{address}#code")
    page.locator(".cm-content").press_sequentially("# offline")

    (folder / "CNAME").write_text("kept")
    (tmp_path / "course.toml").write_text(COURSE)
    fogwalk("site", "--out", folder, "--rules", tmp_path / "course.toml")
    with hosting(folder, port=int(address.rstrip("/").rpartition(":")[2])):
        page.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
        expect(page.locator("#banner")).to_contain_text("new version")
    page.goto("about:blank")
    visit(page, address)
    page.get_by_role("link", name="Play course").click()
    settle(page)
    press(page, "left")
    expect(status(page, "score")).to_have_text("−7")
    visit(page, f"{address}#code")
    expect(page.locator(".cm-content")).to_contain_text("# offline")
    assert (folder / "CNAME").exists() and len([*folder.glob("python/sources*")]) == 1
    assert all("Failed to load resource" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.parametrize("command", ["serve", "site"])
def test_a_teachers_rules_and_worlds_are_on_the_front_page(page, tmp_path, command):
    (tmp_path / "course.toml").write_text(COURSE)
    (tmp_path / "[week] 3.txt").write_text(". . W\n. . .\n. G .\n")
    own = "--rules", tmp_path / "course.toml", tmp_path / "[week] 3.txt"
    if command == "site":
        assert "no exam" in fogwalk("site", "--out", tmp_path / "site", *own).stderr
    with serving(*own) if command == "serve" else hosting(tmp_path / "site") as address:
        visit(page, address)
        assert serious_faults(page) == []
        page.get_by_role("link", name="[week] 3").click()
        settle(page)
        press(page, "up g left left up c")
        expect(page.locator(".result")).to_contain_text("958")
        page.get_by_role("button", name="Review the game").click()
        expect(page.locator(".reports")).to_contain_text("Skill and luck")
        if command == "serve":  # which also gives a page the Python in which learners' code runs
            own_python.start(page)
            assert own_python.differing_games(page, "classic", ["expert"], range(3)) == []


def test_pyodide_comes_from_a_named_folder_with_no_npm(site_folder, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    named = Path(shutil.copytree(cache_dir(f"pyodide-{pyodide.VERSION}"), tmp_path / "pyodide"))
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "empty"))
    with pytest.raises(MachineError, match=r"needs npm.*--pyodide"):
        pyodide.pyodide_files()
    files = pyodide.pyodide_files(named)
    assert pyodide.with_compiled_library(files) == files
    (named / "pyodide.mjs").write_text("another version")
    refused = fogwalk("site", "--out", tmp_path / "site", "--pyodide", named, status=2).stderr
    assert f"pyodide.mjs: this is not the file of Pyodide {pyodide.VERSION}" in refused
    assert not (tmp_path / "site" / "index.html").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--out .", "another site's index.html"),
        ("--out index.html", "a site needs a folder"),
        ("--out site cave.txt", "say which rules"),
        ("--out site --rules large.toml", "large.toml: the site takes large.toml boards up to 16x16"),
        ("--out site --rules classic index.html", "index.html, line 1"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(tmp_path, arguments, cause):
    (tmp_path / "index.html").write_text("<p>mine")
    (tmp_path / "large.toml").write_text(COURSE.replace("3x3", "20x20"))
    assert cause in fogwalk("site", *arguments.split(), cwd=tmp_path, status=2).stderr
    assert (tmp_path / "index.html").read_text() == "<p>mine" and len([*tmp_path.iterdir()]) == 2
