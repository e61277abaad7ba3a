"""The static site in Chromium, from a plain file server on loopback."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from benchmarks.harness import Figure, Setup, fogwalk
from fogwalk import play
from fogwalk.core.files.record_file import to_line
from tests.web import own_python
from tests.web.driving import TIMEOUT_MS, chromium, hosting, visit

# Notes when the page first has a heading, which a game's page has once it can be played.
NOTE_HEADING = """new MutationObserver(() => {
    if (document.querySelector("main h1")) window.shownAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""
DOWNLOADED = """performance.getEntries().filter((entry) => entry.responseEnd <= shownAt)
    .reduce((sum, entry) => sum + (entry.encodedBodySize ?? 0), 0)"""
# Presses keys on a game's page. A move lasts from its key until the page has drawn the answer.
# A key that only brings a warning is no move.
MOVES = """async ([rules, count]) => {
    const { rules: all } = JSON.parse(document.querySelector("#settings").textContent).site;
    const { page, keys, players } = all.find((each) => each.name === rules);
    const arrows = ["up", "up", "left", "right", "down"].filter((key) => keys[key]);
    const changed = (element) => new Promise((done) => {
        const observer = new MutationObserver(() => (observer.disconnect(), done()));
        observer.observe(element, { childList: true });
    });
    const times = [];
    for (let seed = 1, dice = 1; times.length < count; seed++) {
        location.hash = `${page}?rules=${rules}&seed=${seed}${players > 1 ? "&rival=expert" : ""}`;
        await changed(document.querySelector("main"));
        while (!document.querySelector(".result") && times.length < count) {
            await new Promise((later) => setTimeout(later, 20));
            const key = `Arrow${arrows[(dice = (dice * 48271) % 2147483647) % arrows.length]}`;
            const [start, drawn] = [performance.now(), changed(document.querySelector("#spoken"))];
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            if (document.querySelector("#banner").textContent.startsWith("Once more")) continue;
            await drawn;
            times.push(performance.now() - start);
        }
    }
    return times;
}"""
LOOP = "def loop() -> None:\n    while True:\n        pass\n"
REPLACE = """async () => {
    python.call("looping:loop", {}).catch(() => {});
    await new Promise((later) => setTimeout(later, 500));
    const start = performance.now();
    python.stop();
    await python.start();
    return performance.now() - start;
}"""


def measure(setup: Setup) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        fogwalk("site", "--out", folder)
        tables = [file.stat().st_size for file in Path(folder).glob("best-play-*/seen-*")]
        yield Figure(
            "best play in the classic cave",
            f"{len(tables):,} files, {sum(tables) / 1e6:.1f} MB; the largest {max(tables) / 1e3:.0f} KB",
        )
        with hosting(folder) as address:
            yield from _first_visits(browser, address, setup.count(5, 1))
            page = browser.new_page()
            page.set_default_timeout(TIMEOUT_MS)
            visit(page, f"{address}#race")
            yield from _moves(page, setup.count(100, 20))
            own_python.start(page, looping=LOOP)
            yield Figure(
                "stopping a Python that loops, and starting another", f"{page.evaluate(REPLACE) / 1000:.1f} s"
            )
            yield _reviews(page, setup.count(100, 20))
            yield from _same_games(page, setup.count(200, 2))


def _first_visits(browser: Browser, address: str, count: int) -> Iterator[Figure]:
    """Each in a new profile, so that nothing is cached."""
    for what, link in ("the front page shows", ""), ("a race can be played", "#race?seed=1"):
        times = []
        for _ in range(count):
            with browser.new_context() as context:
                page = context.new_page()
                page.add_init_script(NOTE_HEADING)
                visit(page, address + link)
                times.append(page.evaluate("shownAt") / 1000)
                megabytes = page.evaluate(DOWNLOADED) / 1e6
        spread = f"median {median(times):.2f} s, at most {max(times):.2f} s, of {count}"
        yield Figure(f"first visit, until {what}", f"{spread}; {megabytes:.1f} MB")


def _moves(page: Page, count: int) -> Iterator[Figure]:
    names = dict.fromkeys(rules for rules, _ in own_python.offered(page))
    times = {rules: page.evaluate(MOVES, [rules, count]) for rules in names}
    slowest = max(times, key=lambda rules: quantiles(times[rules], n=20)[-1])
    every = [each for some in times.values() for each in some]
    yield Figure(f"a move, from key to board, {count} under each rule set", _spread(every))
    yield Figure(f"the same under the slowest, `{slowest}`", _spread(times[slowest]))


def _reviews(page: Page, count: int) -> Figure:
    times, exact = [], 0
    for seed in range(count):
        record = to_line(play("classic", ("safe", "random")[seed % 2], seed=seed))
        start = time.perf_counter()
        exact += "known exactly" in own_python.call(page, "review", record=record)["remark"]
        times.append(1000 * (time.perf_counter() - start))
    return Figure(
        "a review of a classic game by `safe` or `random`", f"{exact} of {count} exact; {_spread(times)}"
    )


def _same_games(page: Page, count: int) -> Iterator[Figure]:
    bots: dict[str, list[list[str]]] = {}
    for rules, seats in own_python.offered(page):
        bots.setdefault(rules, []).append(seats)
    for rules, each in bots.items():
        differing = sum(len(own_python.differing_games(page, rules, seats, range(count))) for seats in each)
        names, games = ", ".join(seats[0] for seats in each), count * len(each)
        yield Figure(
            f"`{rules}` ({names}): games equal to native ones", f"{games - differing:,} of {games:,}"
        )


def _spread(milliseconds: list[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, 95% within {quantiles(milliseconds, n=20)[-1]:.1f} ms"
