import httpx
import pytest

from tests.web.driving import TIMEOUT_MS, chromium, serving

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


@pytest.fixture(scope="session")
def bot_folder(tmp_path_factory):
    """The server's own bot is here. It thinks for as long as a file named `hold` lies beside it."""
    folder = tmp_path_factory.mktemp("bot")
    (folder / "mine.py").write_text(OWN_BOT)
    return folder


@pytest.fixture(scope="session")
def server(bot_folder):
    with serving("--bot", bot_folder / "mine.py") as address:
        yield address


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=TIMEOUT_MS / 1000) as client:
        yield client


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which other tests must not meet
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, request):
    """A tab that fails its test on any console error or dialog. Clear `page.errors` of foreseen ones."""
    usual = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
    context = browser.new_context(**usual | getattr(request, "param", {}))
    context.set_default_timeout(TIMEOUT_MS)
    page = context.new_page()
    page.errors = errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(error.stack))
    page.on("dialog", lambda dialog: (errors.append(f"dialog: {dialog.message}"), dialog.dismiss()))
    yield page
    context.close()
    assert errors == []
