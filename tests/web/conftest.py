"""A test that takes `server` runs twice: against `fogwalk serve`, and against the static site.

It runs against `serve` alone if it also takes `client` or `bot_folder`, or is marked `serve_only`.
"""

import httpx
import pytest

from tests.support import fogwalk, need
from tests.web.driving import TIMEOUT_MS, chromium, hosting, serving
from tests.web.tabs import Tabs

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
        needs_serve = (
            metafunc.definition.get_closest_marker("serve_only") or "bot_folder" in metafunc.fixturenames
        )
        metafunc.parametrize("server", ["serve"] if needs_serve else ["serve", "static"], indirect=True)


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


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests must not meet
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def tabs(browser):
    return Tabs(browser)


@pytest.fixture
def page(tabs, request):
    """A tab that fails its test on any console error or dialog. Clear `page.errors` of foreseen ones."""
    options = getattr(request, "param", {})
    is_static = (
        getattr(request.node, "callspec", None) and request.node.callspec.params.get("server") == "static"
    )
    page = tabs.take(options) if is_static else tabs.open(options)
    yield page
    errors = list(page.errors)
    if is_static and not errors and getattr(request.node, "has_passed", False):
        tabs.put_back(page, options)
    else:
        page.context.close()
    assert errors == []
