"""The main journeys in Firefox, which Selenium drives, as Playwright can drive only its own build."""

import os
import shutil

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from fogwalk import read_world
from fogwalk.lessons.lesson import find_lesson
from tests.support import need
from tests.web.driving import TIMEOUT_MS, packed

CAVE = "fogwalk cave 1\n. . P\n. . .\n. G W\n"
OFFICE = "fogwalk race 1\n. G . . .\n" + ". . . . .\n" * 3 + "W . . . .\n"
CATCH_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


class Tab:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.windows = {}

    def turn_to(self, site):
        """Each site has a window of its own, so that its Python starts only once."""
        if site not in self.windows:
            self.driver.switch_to.new_window("window")
            self.driver.set_window_size(1280, 800)
            self.windows[site] = self.driver.current_window_handle
        self.driver.switch_to.window(self.windows[site])

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, TIMEOUT_MS / 1000, 0.1, [StaleElementReferenceException])
        return waiting.until(lambda _: condition(), what)

    def find(self, selector, text=""):
        """The first element that shows the text, once the page is at rest."""
        script = """
            const [selector, text] = arguments;
            if (document.querySelector("[aria-busy], .waiting, .arriving")) return null;
            return [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
        """
        return self.wait(lambda: self.driver.execute_script(script, selector, text), f"{selector}: {text}")

    def visit(self, link, title):
        self.driver.get(link)
        self.find("h1", title)
        self.driver.execute_script(f"if (!window.errors) {{ {CATCH_ERRORS} }}")

    def click(self, text):
        self.find("main :is(button, a)", text).click()

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def errors(self):
        return self.driver.execute_script("return window.errors ?? []")


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    options = FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or need("firefox")
    options.add_argument("--headless")
    preferences = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "network.proxy.type": 0,
        "ui.prefersReducedMotion": 1,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # With both programs named, Selenium downloads nothing.
    service = FirefoxService(need("geckodriver"), env=os.environ | {"MOZ_CRASHREPORTER_DISABLE": "1"})
    with Firefox(options, service) as driver:
        yield Tab(driver, downloads)


@pytest.fixture
def tab(firefox, server):
    firefox.turn_to(server)
    yield firefox
    assert firefox.errors() == []


def test_a_race_with_a_hint_and_its_review(tab, server):
    tab.visit(f"{server}#race?rival=nick&seed=1&world={packed('race', OFFICE)}", "Race")
    tab.type("h")
    tab.find(".hint", "safe")
    tab.type("h", Keys.RIGHT, Keys.LEFT)
    tab.find(".result h2", "You brought the paycheck home")
    tab.click("Review the game")
    tab.find(".analysis", "Skill and luck")


def test_a_dropped_cave_is_painted_saved_and_played_over_a_reload(tab, server, tmp_path):
    (path := tmp_path / f"{tmp_path.name}.txt").write_text(CAVE)
    tab.visit(f"{server}#editor?rules=classic", "Editor")
    tab.driver.execute_script(
        """const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([arguments[1]], arguments[0]));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));""",
        path.name,
        CAVE,
    )
    tab.find(".file", path.name)
    tab.find(".board").click()  # its middle
    tab.click("Clear")
    tab.click("Undo")
    tab.click("Download")
    copy = tab.downloads / path.name
    tab.wait(lambda: copy.exists() and copy.stat().st_size, "the download")
    assert read_world("classic", copy).pits == {(1, 1), (2, 2)}

    tab.click("Play it")
    tab.find("h1", "Cave")
    tab.type(Keys.UP, "g")
    assert tab.errors() == []
    tab.driver.refresh()  # whether or not the two moves have been answered
    tab.find("[data-name=carrying]", "gold")
    tab.type(Keys.LEFT, Keys.LEFT, Keys.UP, "c")
    tab.find(".result", "Score 994")


def test_a_maze_is_played_and_watched(tab, server):
    tab.visit(f"{server}#maze?rules=amazebot&size=12x12&seed=2", "Maze")
    tab.type("w", "a")
    tab.find("[data-name=battery]", "9,992")
    tab.visit(f"{server}#watch?rules=amazebot&size=12x12&seed=2&bot=mapper", "Watch")
    tab.find(".analysis", "Where the energy went")


def test_a_robot_is_advised_and_refereed(tab, server):
    tab.visit(f"{server}#robot", "Advisor")
    tab.click("Send 0")
    tab.find(".side h2", "Reading 2")
    tab.visit(f"{server}#referee?world={packed('robot', CAVE)}", "Referee")
    tab.click("East")
    tab.find(".call", "gold")
    tab.driver.back()
    tab.find(".side h2", "Reading 2")
    assert tab.driver.find_elements(By.CSS_SELECTOR, ".orders li")


@pytest.mark.static_only
def test_a_lesson_is_solved_and_a_bot_is_run(tab, server):
    lesson = find_lesson("race-neighbours")
    tab.visit(f"{server}#learn", "Learn")
    tab.driver.execute_script(
        "localStorage['fogwalk-work:file:lessons-race'] = arguments[0]", lesson.solution
    )
    tab.visit(f"{server}#learn?lesson=race-neighbours", lesson.title)
    tab.click("Check")
    tab.find("main a", "Next lesson")
    tab.visit(f"{server}#code?rules=race&seed=1", "Code")
    tab.click("Run")
    tab.find(".reports", "my_bot.py")
