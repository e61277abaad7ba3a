"""The Code and Learn pages in a browser. Starting Python is costly, so the tests of one site share a tab.

Writing code offline, and keeping it through a new version of the site, are in test_site.py.
"""

import json
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import fogwalk
from fogwalk.lessons.lesson import find_lesson
from tests.promises.surface import SAMPLES
from tests.web.driving import HOSTILE, drop, intercept, serious_faults, settle, visit

BOT = "from fogwalk import Bot\n\nclass Mine(Bot):\n    def act(self, percept):\n        {}\n"


@pytest.fixture(scope="module")
def open_tabs(tabs):
    pages = {}
    yield pages
    for page in pages.values():
        page.context.close()


@pytest.fixture
def tab(tabs, open_tabs, server):
    if server not in open_tabs:
        # With a cold cache, `serve` fetches Pyodide now. A page would wait for it, but a test has a limit.
        httpx.get(f"{server}python/manifest.json", trust_env=False, timeout=None)
        open_tabs[server] = tabs.open({"permissions": ["clipboard-read", "clipboard-write"]})
    page = open_tabs[server]
    visit(page, f"{server}#")
    page.evaluate("localStorage.clear()")
    page.errors.clear()
    yield page
    assert page.errors == []


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def editor(page):
    return page.locator(".cm-content")


def write(page, source):
    editor(page).focus()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def append(page, text):
    editor(page).focus()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(text)


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return Path(download.value.path()).read_text()


def check_looks(page):
    if "course" not in page.url:  # both sites show the same, so only the static one is looked at
        return
    for scheme, width in ("dark", 390), ("light", 1280):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 720})
        assert serious_faults(page) == [], scheme
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), width


def test_a_bot_is_written_compared_audited_and_downloaded(tab, server, tmp_path):
    visit(tab, f"{server}#code?rules=uci&seed=1")
    tab.get_by_label("Games").select_option("20")
    (path := tmp_path / "my_bot.py").write_text(downloaded(tab, "Download"))
    scores = [game["score"] for game in fogwalk.play_many("uci", str(path), games=20, jobs=1)]
    click(tab, "Compare")
    expect(tab.get_by_role("row", name="my_bot.py")).to_contain_text(f"{sum(scores) / 20:.1f} ±")
    expect(tab.get_by_role("row", name="random")).to_contain_text("ahead")
    settle(tab)
    check_looks(tab)
    tab.locator(".audited button").first.click()
    expect(tab.locator(".pane .reason", has_text="Missed")).to_be_visible()
    click(tab, "Back to the results")
    tab.locator(".worst button").first.click()
    expect(tab.locator(".reports .player").first).to_contain_text(f"score −{-min(scores):.0f} in")

    visit(tab, f"{server}#code?rules=amazebot&size=8&seed=1")
    write(tab, BOT.format(f"print({HOSTILE!r})\n        return precept"))
    tab.keyboard.press("ControlOrMeta+Enter")
    expect(tab.locator(".code-problem")).to_contain_text("Line 6: NameError")
    expect(tab.locator(".cm-line.wrong")).to_have_text("return precept")
    expect(tab.locator(".trace")).to_contain_text(HOSTILE)
    check_looks(tab)
    tab.keyboard.type(" x")  # the viewer's keys must not take the space
    expect(editor(tab)).to_contain_text("return precept x")
    expect(tab.locator(".cm-line.wrong")).to_have_count(0)


@pytest.mark.static_only
def test_a_looping_and_a_memory_eating_bot_are_stopped(tab, server):
    visit(tab, f"{server}#code?rules=amazebot&size=8&seed=1")
    for body, why in [
        ("while True: pass", "Line 5: This ran for 3 seconds"),
        ("self.all = [bytearray(10**7) for _ in range(999)]", "Line 5: This used up the memory"),
    ]:
        write(tab, BOT.format(body))
        click(tab, "Run")
        expect(tab.locator(".code-problem")).to_contain_text(why)
    write(tab, BOT.format("sum(range(10**15))"))  # a loop that Python cannot interrupt
    click(tab, "Run")
    click(tab, "Stop")
    expect(tab.locator(".output")).to_contain_text("It was stopped.")
    write(tab, BOT.format("return 'stop'"))
    click(tab, "Run")
    expect(tab.locator(".reports")).to_contain_text("stopped short")


def test_a_lesson_is_solved_and_the_work_is_exported_and_imported(tab, server):
    lesson = find_lesson("race-neighbours")
    visit(tab, f"{server}#learn")
    tab.get_by_role("link", name=lesson.title).click()
    expect(editor(tab)).to_contain_text("raise NotImplementedError")
    click(tab, "Show hint 1 of 3")
    expect(tab.locator(".hints .notice")).to_have_count(1)
    append(tab, "def neighbours(cell, size):\n    return []\n")
    click(tab, "Check")
    expect(tab.locator(".checked.bad .board")).to_be_visible()
    check_looks(tab)
    append(tab, lesson.solution)
    click(tab, "Check")
    tab.get_by_role("link", name="Next lesson").click()
    expect(editor(tab)).to_contain_text(find_lesson("race-memory").starter.split("\n")[0])
    visit(tab, f"{server}#learn?lesson=race-nick")
    expect(tab.get_by_role("button", name="Add the solutions")).to_be_visible()

    visit(tab, f"{server}#learn")
    work = downloaded(tab, "Export my work")
    assert lesson.solution in json.loads(work)["files"]["lessons-race"]
    assert "class Nick" not in work
    tab.evaluate("localStorage.clear(); localStorage['fogwalk-work:file:lessons-race'] = '# newer'")
    drop(tab, "cut.json", work[:50])
    expect(tab.locator("#banner")).to_contain_text("nothing was changed")
    drop(tab, "work.json", work.replace("\n", "\r\n").encode("utf-16"))
    expect(tab.locator("#banner")).to_contain_text("Imported 1 file and 1 passed lesson")
    expect(tab.locator(".lesson-track", has_text=lesson.title)).to_contain_text("1 of 7 passed")
    check_looks(tab)
    visit(tab, f"{server}#code?rules=race&track=race")
    assert downloaded(tab, "Download") == json.loads(work)["files"]["lessons-race"]
    tab.get_by_text("Earlier versions (1)").click()
    click(tab, "Restore")
    expect(editor(tab)).to_have_text("# newer")


@pytest.mark.serve_only  # both sites store work alike
def test_work_that_was_stored_or_exported_by_a_release_still_opens(page, server):
    stored, exported = (
        (SAMPLES / "site" / name).read_text("utf-8") for name in ("storage.json", "fogwalk-work.json")
    )
    page.context.route("**/python/pyodide*", lambda route: None)  # never answered, so no Python starts
    visit(page, f"{server}#")
    page.evaluate("stored => Object.assign(localStorage, stored)", json.loads(stored))
    visit(page, f"{server}#learn")
    assert json.loads(exported).items() <= json.loads(downloaded(page, "Export my work")).items()
    visit(page, f"{server}#code?rules=race&track=race")
    expect(editor(page)).to_have_text("# my race bot")
    expect(page.get_by_text("Earlier versions (1)")).to_be_visible()

    page.evaluate("localStorage.clear()")
    visit(page, f"{server}#learn")
    drop(page, "fogwalk-work.json", exported)
    expect(page.locator("#banner")).to_contain_text("Imported 2 files and 1 passed lesson")
    now = page.evaluate("({ ...localStorage })")
    assert {
        key: text for key, text in json.loads(stored).items() if ":earlier:" not in key
    }.items() <= now.items()


def test_code_in_a_link_waits_and_leaves_the_visitors_own(tab, server):
    visit(tab, f"{server}#code?rules=amazebot&size=8&seed=1")
    write(tab, BOT.format("return 'stop'  # theirs"))
    click(tab, "Copy link")
    expect(tab.locator("#banner")).to_contain_text("copied")
    link = tab.evaluate("navigator.clipboard.readText()")
    write(tab, "# mine")
    visit(tab, link)
    expect(editor(tab)).to_contain_text("# theirs")
    expect(tab.locator(".first-view")).to_be_visible()
    expect(tab.get_by_role("button", name="Stop")).to_be_disabled()
    click(tab, "Back to my code")
    expect(editor(tab)).to_have_text("# mine")
    visit(tab, link)
    click(tab, "Edit a copy")
    tab.get_by_text("Earlier versions (1)").click()
    click(tab, "Restore")
    expect(editor(tab)).to_have_text("# mine")
    visit(tab, link[:-9])
    expect(tab.locator("main")).to_contain_text("cut short")


@pytest.mark.serve_only  # saving is the same on both sites, and here a tab needs no Python to show the code
def test_code_survives_a_reload_and_a_second_tab(page, server):
    page.context.route("**/python/pyodide*", lambda route: None)  # never answered, so no Python starts
    visit(page, f"{server}#code?seed=1")
    write(page, "# one")
    page.reload()
    expect(editor(page)).to_have_text("# one")
    other = page.context.new_page()
    # This tab hears of no change, like one that the browser has frozen.
    other.add_init_script(
        "for (const name of ['storage', 'focus']) addEventListener(name, (e) => e.stopImmediatePropagation())"
    )
    visit(other, page.url)
    append(other, " two")
    expect(editor(page)).to_have_text("# one two")
    append(page, " three")
    other.wait_for_function("() => localStorage['fogwalk-work:file:cave'].includes('three')")
    append(other, " four")
    expect(editor(page)).to_have_text("# one two four")
    page.get_by_text("Earlier versions (1)").click()
    click(page, "Restore")
    expect(editor(page)).to_have_text("# one two three")

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    append(page, " five")
    expect(page.locator(".bench")).to_contain_text("will not keep your code")


@pytest.mark.serve_only
def test_a_site_without_codemirror_has_a_plain_text_box(page, server):
    intercept(
        page, "**/python/manifest.json", lambda route: route.fulfill(json={"files": {}, "editor": None})
    )
    visit(page, f"{server}#code?seed=1")
    page.get_by_label("Your Python").fill("# plain")
    page.reload()
    expect(page.get_by_label("Your Python")).to_have_value("# plain")
