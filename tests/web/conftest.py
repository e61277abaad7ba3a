"""A test that takes `server` runs twice: against `fogwalk serve`, and against the static site.

It runs against `serve` alone if it also takes `client` or `bot_folder`, or is marked `serve_only`.
One that is marked `static_only` is about Python in the browser, which is the same on both sites.
"""

import httpx
import pytest

from tests.support import fogwalk, need
from tests.web.driving import TIMEOUT_MS, chromium, hosting, serving
from tests.web.tabs import Tabs

FIRST_USE_SECONDS = 600  # with cold caches, a fixture compiles the solver and works out best play
OWN_BOT = """
import os
import time
from pathlib import Path

from fogwalk import Bot
from fogwalk.core.scene import Notes

HERE = Path(__file__).parent


class Mine(Bot):
    def act(self, percept):
        (HERE / f"thinking-{os.getpid()}").touch()
        while (HERE / "hold").exists():
            time.sleep(0.02)
        return "climb"

    def notes(self):
        text = "<script>alert(1)</script><img src=x onerror=alert(2)>"
        return Notes({(1, 1): (text,)}, labels={(1, 0): text}, text=text)
"""


def pytest_generate_tests(metafunc):
    if "server" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker
        sites = ["static"] if marker("static_only") else ["serve", "static"]
        if marker("serve_only") or "bot_folder" in metafunc.fixturenames:
            sites = ["serve"]
        metafunc.parametrize("server", sites, indirect=True)


def pytest_collection_modifyitems(items):
    for item in items:
        if {"server", "served", "site_folder"} & set(item.fixturenames):
            item.add_marker(pytest.mark.timeout(FIRST_USE_SECONDS))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    result = yield
    item.has_passed = True
    return result


@pytest.fixture(scope="session")
def bot_folder(tmp_path_factory):
    """The server's own bot is here. It thinks for as long as a file named `hold` lies beside it."""
    folder = tmp_path_factory.mktemp("bot")
    (folder / "mine.py").write_text(OWN_BOT)
    return folder


@pytest.fixture(scope="session")
def served(bot_folder):
    with serving("--bot", bot_folder / "mine.py") as address:
        # A first visitor gets a hint, however long the solver compiles. So no test has to wait for that.
        with httpx.Client(base_url=address, trust_env=False, timeout=None) as visitor:
            game = visitor.post("api/start_game", json={"setup": {"rules": "classic"}}).json()
            visitor.post("api/hint", json={"id": game["id"]}).raise_for_status()
        yield address


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    need("npm")
    folder = tmp_path_factory.mktemp("host") / "some course" / "fogwalk"
    fogwalk("site", "--out", folder)
    return folder


@pytest.fixture(scope="session")
def static_site(site_folder):
    """Its address, which is well below the top of its web server."""
    with hosting(site_folder.parents[1]) as address:
        yield f"{address}some%20course/fogwalk/"


@pytest.fixture
def server(request):
    return request.getfixturevalue("served" if request.param == "serve" else "static_site")


@pytest.fixture(scope="session")
def client(served):
    with httpx.Client(base_url=served, trust_env=False, timeout=TIMEOUT_MS / 1000) as client:
        yield client


@pytest.fixture(scope="session")
def all_tabs():
    with chromium() as browser:
        tabs = Tabs(browser)
        tabs.pause()
        yield tabs
        tabs.resume()


@pytest.fixture(scope="module")
def tabs(all_tabs):
    all_tabs.resume()
    yield all_tabs
    all_tabs.pause()


@pytest.fixture
def page(tabs, request):
    """A tab that fails its test on any console error or dialog. Clear `page.errors` of foreseen ones."""
    options = getattr(request, "param", {})
    site = request.getfixturevalue("server") if "server" in request.fixturenames else None
    page = tabs.take(site, options)
    yield page
    errors = list(page.errors)
    if site and not errors and getattr(request.node, "has_passed", False):
        tabs.put_back(page, site, options)
    else:
        page.context.close()
    assert errors == []
