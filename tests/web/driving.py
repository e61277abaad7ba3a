"""A real server and a real browser, for the tests and the benchmark."""

import re
import shutil
import subprocess
from base64 import b64encode
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import psutil
from playwright.sync_api import Error, expect, sync_playwright

from fogwalk import read_world
from fogwalk.catalog import find_rules
from fogwalk.web.functions import call
from fogwalk.web.functions.setups import pack
from tests.support import COMMAND, ROOT, lacking

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-software-rasterizer",  # a stand-in for the GPU, which the pages do not use
]
TIMEOUT_MS = 60_000
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>"

GO_TO = """route => new Promise((shown) => {
    addEventListener("hashchange", () => shown(), { once: true });
    if (location.hash.slice(1) === route) dispatchEvent(new HashChangeEvent("hashchange"));
    else location.hash = route;
})"""
PROBE = "fetch('?probe').then(({ status }) => status)"
LAG = """milliseconds => {
    const [{ fetch }, { postMessage }] = [window, MessagePort.prototype];
    const wait = () => new Promise((later) => setTimeout(later, milliseconds));
    window.fetch = (...given) => wait().then(() => fetch(...given));
    MessagePort.prototype.postMessage = function (...given) {
        wait().then(() => postMessage.apply(this, given));
    };
}"""

expect.set_options(timeout=TIMEOUT_MS)


@contextmanager
def serving(*options, port=0):
    """Run `fogwalk serve`; its address."""
    command = [*COMMAND, "serve", "--no-open", "--port", str(port), *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            if process.poll() is None:
                server = psutil.Process(process.pid)
                server.suspend()  # or it could start a worker after they were listed
                for each in (*server.children(recursive=True), server):
                    with suppress(psutil.NoSuchProcess):
                        each.kill()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, handler=QuietFiles, port=0):
    """Run a plain file server on this machine; its address."""
    with ThreadingHTTPServer(("127.0.0.1", port), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    # The first is Chromium without its window and menus, which opens a tab for much less work.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    with sync_playwright() as playwright:
        try:
            program = next(filter(None, map(shutil.which, names)), None)  # None is Playwright's own
            browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        except Error:
            lacking("chromium")
        yield browser
        browser.close()


def packed(rules, picture):
    """A world as a link holds it."""
    return pack(find_rules(rules), read_world(rules, picture))


def open_file(data, name, rules):
    return call("open_file", {"content": b64encode(data).decode(), "name": name, "rules": rules})


def visit(page, link):
    """Open a link. A tab that already shows the site is not loaded again, as that would start Python anew."""
    address, _, route = link.partition("#")
    if page.url.partition("#")[0] == address and address.startswith("http"):
        page.evaluate(GO_TO, route)
    else:
        page.goto(link)
    settle(page)


def add_lag(page, milliseconds):
    """Delay every call of the site's functions, whether they run on a server or in the browser."""
    page.evaluate(LAG, milliseconds)


def intercept(page, pattern, handler, **options):
    """Route requests, and wait until that holds. A page that is already open may let the first ones by."""
    page.route(pattern, handler, **options)
    page.route("**/*?probe", lambda route: route.fulfill(status=204))
    while page.url.startswith("http") and page.evaluate(PROBE) != 204:
        pass


def settle(page):
    expect(page.locator("main h1")).to_be_visible()
    expect(page.locator("[aria-busy], .waiting")).to_have_count(0)


def press(page, keys):
    """Press keys that are each a move, waiting until the page has shown the answer to each."""
    spoken = page.locator("#spoken")
    for key in keys.split():
        page.evaluate("document.querySelector('#spoken').textContent = ''")
        page.keyboard.press(f"Arrow{key.capitalize()}" if key in ("up", "down", "left", "right") else key)
        expect(spoken).not_to_be_empty()


def spot(page, x, y):
    """Where on the screen a point of the first board is, counted in cells from the bottom-left one."""
    return page.locator(".board").first.evaluate(
        """(board, [x, y]) => {
            const frame = board.querySelector(".frame").getBBox();
            const top = frame.height + 2 * frame.y - 100 * y - 50;
            const point = new DOMPoint(100 * x + 50, top).matrixTransform(board.getScreenCTM());
            return [point.x, point.y];
        }""",
        [x, y],
    )


def status(page, name):
    return page.locator(f"[data-name='{name}'] dd").last


def drawn(page, mark):
    """The pictures of a mark on the boards."""
    return page.locator(f".board use[href$='-{mark}']")


def drop(page, name, content):
    data = list(content.encode() if isinstance(content, str) else content)
    transfer = page.evaluate_handle(
        """([name, data]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(data)], name));
            return transfer;
        }""",
        [name, data],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})


def serious_faults(page):
    """What axe-core finds serious or critical on the page as it stands."""
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text("utf-8") if axe.exists() else lacking("axe-core (run `npm ci`)"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"]) for fault in serious for node in fault["nodes"]]
