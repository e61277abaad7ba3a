"""A Python of the test's own in a page, as a learner's code gets one."""

import json
from pathlib import Path

from fogwalk.web.functions.setups import Setup
from tests.web import plain_games

START = """async (modules) => {
    const files = await (await import("fogwalk/python/downloads.js")).pythonFiles();
    const through = (content, stream) => new Response(new Blob([content]).stream().pipeThrough(stream));
    const sources = await through(files["sources.json"], new DecompressionStream("gzip")).json();
    const more = JSON.stringify({ ...sources, ...modules });
    files["sources.json"] = await through(more, new CompressionStream("gzip")).arrayBuffer();
    window.python = new (await import("fogwalk/python/python.js")).Python();
    await python.start();
}"""
CALL = """([name, requests]) => Promise.all(requests.map(
    (request) => python.call(name, request).catch((error) => ({ error: error.message }))))"""


def start(page, **modules):
    """It can import these modules, each given as its text, and `plain_games`."""
    modules["plain_games"] = Path(plain_games.__file__).read_text("utf-8")
    page.evaluate(START, {f"{name}.py": text for name, text in modules.items()})


def call(page, name, **request):
    return page.evaluate(CALL, [name, [request]])[0]


def offered(page):
    """Each rule set with each bot that the site offers for it, and a rival where there is one."""
    site = json.loads(page.locator("#settings").text_content())["site"]
    return [
        (rules["name"], [bot, *rules["bots"][: rules["players"] - 1]])
        for rules in site["rules"]
        for bot in rules["bots"]
    ]


def differing_games(page, rules, bots, seeds, **options):
    """The seeds whose game has another world, action or score in the browser than here, or a fault."""
    setups = [{"rules": rules, "seed": seed, **options} for seed in seeds]
    there = page.evaluate(CALL, ["plain_games:play", [{"setup": setup, "bots": bots} for setup in setups]])
    here = [plain_games.play(Setup.from_json(setup), bots) for setup in setups]
    return [seed for seed, one, other in zip(seeds, here, there, strict=True) if one != other or one[-1]]
