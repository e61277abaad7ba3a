"""The site with a class playing at once, and the viewer scrubbing a long replay."""

import asyncio
import json
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlsplit

from benchmarks.harness import Figure, Setup, seconds
from fogwalk import play
from fogwalk.catalog import find_rules, rule_names
from fogwalk.web.export import replay_html
from tests.web.driving import chromium, serving, visit

PLAYERS = 30
PAUSE = 0.2  # seconds between a player's moves, on average: faster than people play
ENDINGS = ("climb", "stop", "give up")

# Drags the slider to a random step on every frame of the screen.
SCRUB = """async (frames) => {
    const slider = document.querySelector("input[type=range]");
    const [scripts, gaps] = [[], []];
    for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < frames; frame++) {
        const start = performance.now();
        slider.value = (frame * 1237) % 2001;
        slider.dispatchEvent(new Event("input"));
        scripts.push(performance.now() - start);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return [scripts, gaps];
}"""


def measure(setup: Setup) -> Iterator[Figure]:
    duration = setup.count(15, 2)
    with serving() as address:
        asyncio.run(_classroom(address, duration=1, pause=PAUSE, watchers=1))  # workers start and compile
        for what, pause, watchers in (
            (f"{1 / PAUSE:g} moves a second each", PAUSE, 0),
            ("the same, while two others ask for replay after replay", PAUSE, 2),
            ("each moving again as soon as answered", 0, 0),
        ):
            waits = asyncio.run(_classroom(address, duration, pause, watchers))
            yield Figure(
                f"answer to a move, {PLAYERS} players, {what}", f"{_spread(waits)}, of {len(waits):,} moves"
            )
    yield from _long_replay(setup)


def _spread(milliseconds: list[float]) -> str:
    return f"median {median(milliseconds):.1f} ms, 95% within {quantiles(milliseconds, n=20)[-1]:.1f} ms"


class _Client:
    """Just enough HTTP, so that thirty of them leave the machine to the server."""

    def __init__(self, address: str) -> None:
        self.place = urlsplit(address)

    async def __aenter__(self) -> "_Client":
        self.reader, self.writer = await asyncio.open_connection(self.place.hostname, self.place.port)
        return self

    async def __aexit__(self, *error: object) -> None:
        self.writer.close()

    async def post(self, route: str, **body: object) -> bytes:
        content = json.dumps(body)
        head = f"POST /api/{route} HTTP/1.1\r\nHost: {self.place.netloc}\r\nContent-Type: application/json"
        self.writer.write(f"{head}\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode())
        answer = await self.reader.readuntil(b"\r\n\r\n")
        data = await self.reader.readexactly(int(answer.partition(b"content-length:")[2].split()[0]))
        assert answer.split()[1] == b"200", data
        return data


async def _classroom(address: str, duration: float, pause: float, watchers: int) -> list[float]:
    """Milliseconds for each move. The players share out all the rule sets, and race the expert."""
    waits, end = [], time.perf_counter() + duration

    async def player(number: int) -> None:
        random, rules = Random(number), find_rules(rule_names()[number % len(rule_names())])
        actions = [action for action in rules.KEYS.values() if action not in ENDINGS]
        rival = "expert" if rules.MAX_PLAYERS > 1 else None
        async with _Client(address) as client:
            while time.perf_counter() < end:
                setup = {"rules": rules.name, "seed": random.randrange(10**6)}
                news = json.loads(await client.post("start_game", setup=setup, rival=rival))
                game = news["id"]
                while "record" not in news and time.perf_counter() < end:
                    await asyncio.sleep(random.uniform(0, 2 * pause))
                    start = time.perf_counter()
                    news = json.loads(await client.post("move", id=game, action=random.choice(actions)))
                    waits.append(1000 * (time.perf_counter() - start))

    async def watcher() -> None:
        async with _Client(address) as client:
            for seed in count():
                await client.post(
                    "watch_bots", setup={"rules": "amazebot-2012", "seed": seed}, bots=["expert"]
                )
                if time.perf_counter() > end:
                    return

    await asyncio.gather(*map(player, range(PLAYERS)), *(watcher() for _ in range(watchers)))
    return waits


def _long_replay(setup: Setup) -> Iterator[Figure]:
    games = (play("amazebot-2012", "mapper", seed=seed, battery=100_000) for seed in count())
    record = next(game for game in games if game.steps >= 2000)
    record = replace(record, actions=record.actions[:2000])
    what = "a 44x44 replay of 2,000 steps"
    making, page = seconds(lambda: replay_html([record]), 2), replay_html([record])
    yield Figure(f"{what}, as one file", f"{len(page) / 1000:.0f} KB, made in {making:.2f} s")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        (file := Path(folder) / "replay.html").write_text(page, "utf-8")
        tab = browser.new_page(viewport={"width": 1280, "height": 720})
        visit(tab, file.as_uri())
        scripts, gaps = tab.evaluate(SCRUB, setup.count(600, 60))
    yield Figure(f"{what}: script time for a jump to a random step", _spread(scripts))
    yield Figure(f"{what}: time between screen frames while jumping, with no GPU", _spread(gaps))
