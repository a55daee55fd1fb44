"""One tab of headless Chromium or Firefox, behind the few actions that the page's tests need.

Playwright drives Chromium. It cannot drive a stock Firefox, so Selenium does.
"""

import base64
import os
import shutil
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = (1280, 900)
PATIENCE_SECONDS = 30
CHROMIUMS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


def program(*names):
    return next(filter(None, map(shutil.which, names)), None)


def number(text):
    """As a CSV file or the page writes it. Other text stays as it is."""
    try:
        return None if text in ("", "–") else float(text.replace(",", ""))
    except ValueError:
        return text


class Tab:
    """Elements are named by CSS selectors, and the first that fits is meant."""

    def __init__(self, downloads):
        self.downloads, self.problems = downloads, []

    def on(self, selector, function):
        return self.js(f"s => ({function})(document.querySelector(s))", selector)

    def texts(self, selector):
        script = "s => [...document.querySelectorAll(s)].map(node => node.textContent)"
        return [" ".join(text.split()) for text in self.js(script, selector)]

    def text(self, selector):
        return " ".join(self.texts(selector))

    def is_visible(self, selector):
        return self.on(selector, "node => node.checkVisibility()")

    def box(self, selector):
        return self.on(selector, "node => node.getBoundingClientRect().toJSON()")

    def has_focus(self, selector):
        return self.on(selector, "node => node === document.activeElement")

    def until(self, is_so):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            assert time.monotonic() < deadline
            time.sleep(0.03)
        return self

    def settled(self):
        return self.until(lambda: not self.texts("[aria-busy]"))

    def rows(self, selector):
        script = """s => [...document.querySelectorAll(`${s} tbody tr`)]
            .map(row => [...row.cells].map(cell => cell.textContent))"""
        return [[name, *map(number, cells)] for name, *cells in self.js(script, selector)]

    def table(self, figure):
        """The rows of a figure's table. The figure is left as a chart."""
        toggle = f"#{figure} .tools button", "button => button.click()"
        self.on(*toggle)
        rows = self.rows(f"#{figure} .scroller")
        self.on(*toggle)
        return rows

    def plotted(self, figure, axis):
        return self.settled().on(f"#{figure} .plot", f"plot => plot.data[0].{axis}")

    def totals(self):
        return list(map(number, self.texts("#totals dd")))

    def target(self, figure, label):
        """The selector of the bar or cell whose spoken label begins so."""
        self.settled()
        return f'#{figure} button[aria-label^="{label}"]'

    def open_target(self, figure, label):
        self.close_dialog()
        self.click(self.target(figure, label))

    def close_dialog(self):
        if self.texts("dialog[open]"):
            self.click("dialog[open] form button")

    def save(self, figure, kind):
        self.close_dialog()
        return self._download(f'#{figure} button[title$="{kind}"]')


class Chromium(Tab):
    def __init__(self, page, downloads):
        super().__init__(downloads)
        self._page, problems = page, self.problems
        page.set_default_timeout(1000 * PATIENCE_SECONDS)
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("pageerror", lambda error: problems.append(error.stack))
        own = ("file:", "blob:", "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or problems.append(asked.url))
        self.go, self.back, self.reload = page.goto, page.go_back, page.reload
        self.js, self.press, self.fill = page.evaluate, page.keyboard.press, page.fill
        self.click, self.double_click = page.click, page.dblclick

    def click_in_place(self, selector):
        """Without the scrolling by which a driver brings its target into view."""
        box = self.box(selector)
        self._page.mouse.click(box["x"] + 5, box["y"] + 5)

    def select(self, selector, label):
        self._page.select_option(selector, label=label)

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})

    def pdf(self):
        return self._page.pdf(format="A4")

    def _download(self, selector):
        with self._page.expect_download() as download:
            self.click(selector)
        download.value.save_as(file := self.downloads / download.value.suggested_filename)
        return file


class Firefox(Tab):
    def __init__(self, selenium, driver, downloads):
        super().__init__(downloads)
        self._selenium, self._driver = selenium, driver
        driver.script.add_javascript_error_handler(lambda error: self.problems.append(error.text))
        self.go, self.back, self.reload = driver.get, driver.back, driver.refresh

    def js(self, function, argument=None):
        return self._driver.execute_script(f"return ({function})(arguments[0])", argument)

    def _find(self, selector):
        self.on(selector, "node => node.scrollIntoView({block: 'center'})")
        return self._driver.find_element("css selector", selector)

    def _actions(self):
        return self._selenium.ActionChains(self._driver, duration=0)

    def click(self, selector):
        self._find(selector).click()

    def click_in_place(self, selector):
        self._actions().click(self._driver.find_element("css selector", selector)).perform()

    def double_click(self, selector):
        self._actions().double_click(self._find(selector)).perform()

    def press(self, key):
        name = key.replace("Arrow", "").replace("Page", "page_").upper()
        self._actions().send_keys(getattr(self._selenium.Keys, name)).perform()

    def fill(self, selector, text):
        self.on(selector, "field => field.select()")
        self._find(selector).send_keys(text or self._selenium.Keys.DELETE)

    def select(self, selector, label):
        self._find(selector).find_element("xpath", f"option[. = '{label}']").click()

    def resize(self, width, height):
        self._driver.browsing_context.set_viewport(
            context=self._driver.current_window_handle, viewport={"width": width, "height": height}
        )

    def pdf(self):
        return base64.b64decode(self._driver.print_page())

    def _download(self, selector):
        for file in self.downloads.iterdir():
            file.unlink()
        self.click(selector)

        def is_saved():
            files = list(self.downloads.iterdir())
            return len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size

        self.until(is_saved)
        return next(self.downloads.iterdir())


@contextmanager
def chromium(downloads):
    if not (path := program(*CHROMIUMS)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)
        yield Chromium(browser.new_page(), downloads)


@contextmanager
def firefox(downloads):
    """With both programs named, Selenium looks for nothing on the network."""
    path, geckodriver = program("firefox-esr", "firefox"), program("geckodriver")
    if not (path and geckodriver):
        pytest.skip("no Firefox and geckodriver on PATH")
    selenium = pytest.importorskip("selenium.webdriver")
    options = selenium.FirefoxOptions()
    options.binary_location, options.enable_bidi = path, True
    options.add_argument("-headless")
    saving = {
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
    }
    for name, value in (QUIET_FIREFOX | saving).items():
        options.set_preference(name, value)
    with selenium.Firefox(options, selenium.FirefoxService(geckodriver)) as driver:
        yield Firefox(selenium, driver, downloads)
