"""Browser tabs for tests. Starting Python takes seconds, so one browser and its tabs are used again."""

import asyncio

from tests.web.driving import GO_TO, TIMEOUT_MS

USUAL = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce", "service_workers": "block"}
# What a test does with these cannot be undone, so its tab is not used again.
LASTING = (
    "add_init_script",
    "add_style_tag",
    "on",
    "once",
    "remove_listener",
    "route",
    "set_offline",
)

IS_UNPATCHED = """() =>
    [setTimeout, fetch, Date.now, MessagePort.prototype.postMessage, Storage.prototype.setItem, confirm]
    .every((builtIn) => String(builtIn).includes("[native code]"))"""
FORGET = """async () => {
    const { keep } = await import("fogwalk/ui/storage.js");
    for (const name of Object.keys(sessionStorage)) keep(name, null);
    sessionStorage.clear();
    localStorage.clear();
    return (await indexedDB.databases()).length === 0;
}"""


class Tabs:
    def __init__(self, browser):
        self.browser, self.spare = browser, {}
        self.loop = asyncio.get_running_loop()

    def pause(self):
        """Playwright leaves its event loop marked as running, and then no other test could start one."""
        asyncio._set_running_loop(None)

    def resume(self):
        asyncio._set_running_loop(self.loop)

    def open(self, options):
        context = self.browser.new_context(**USUAL | options)
        context.set_default_timeout(TIMEOUT_MS)
        page = context.new_page()
        page.errors = errors = []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("dialog", lambda dialog: (errors.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.is_changed = False
        for owner in page, context:
            for name in filter(lambda name, owner=owner: hasattr(owner, name), LASTING):
                setattr(owner, name, _noting_a_change(page, getattr(owner, name)))
        return page

    def take(self, site, options):
        return self.spare.pop((site, repr(options)), None) or self.open(options)

    def put_back(self, page, site, options):
        """Keep the tab on its front page with nothing stored, unless the test has changed it for good."""
        is_alone = page.context.pages == [page] and page.url.startswith(site)
        if is_alone and not page.is_changed and page.evaluate(IS_UNPATCHED):
            page.evaluate(GO_TO, "")
            page.set_viewport_size((USUAL | options)["viewport"])
            page.emulate_media(color_scheme="light")
            if page.evaluate(FORGET):
                self.spare[site, repr(options)] = page
                return
        page.context.close()


def _noting_a_change(page, method):
    def noted(*arguments, **options):
        page.is_changed = True
        return method(*arguments, **options)

    return noted
