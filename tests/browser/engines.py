"""Firefox and WebKit, driven by Selenium: Playwright can drive only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.mouse_button import MouseButton

from tests.browser.pages import IMPORTS, PANEL, PATIENCE, SNAPSHOT, Frame, Notebook, eventually

WIDTH, HEIGHT = 1366, 900
QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}
CATCH_ERRORS = """() => {
    window.errors = [];
    const note = error => errors.push(`${error} ${error?.stack}`);
    addEventListener("error", event => note(event.error));
    addEventListener("unhandledrejection", event => note(event.reason));
}"""


def mini_browser():
    return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)


def missing_programs():
    needed = ["firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb", "xdotool"]
    return [name for name in needed if not shutil.which(name)]


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(shutil.which("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        yield Page(driver)


@contextmanager
def webkit():
    """Safari's engine, which has no headless mode here."""
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        f"{WIDTH}x{HEIGHT}x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
                "NO_AT_BRIDGE": "1",
            }
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(mini_browser())
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                yield WebKitPage(driver, environment)
        finally:
            screen.terminate()


class Page:
    """As much of Playwright's page, and its mouse, as `Notebook` needs."""

    def __init__(self, driver):
        self.driver, self.mouse = driver, self
        driver.set_script_timeout(PATIENCE)
        driver.set_window_rect(0, 0, WIDTH, HEIGHT)

    def evaluate(self, script, argument=None):
        return self.driver.execute_script(
            f"const it = ({script}); return typeof it == 'function' ? it(arguments[0]) : it",
            argument,
        )

    def move(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y))
        actions.perform()

    def click(self, x, y, button="left"):
        self.move(x, y)
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.click(button=getattr(MouseButton, button.upper()))
        actions.perform()

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()


class WebKitPage(Page):
    """The driver's right click never lets go, so the mouse is moved on the screen itself."""

    def __init__(self, driver, environment):
        super().__init__(driver)
        self.environment = environment

    def move(self, x, y):
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.evaluate("() => addEventListener('pointermove', e => window.moved = e, true)")
        self._xdotool("mousemove", round(x), round(y + toolbar))
        # Keys come by another road, and could overtake it.
        arrived = "([x, y]) => Math.hypot(window.moved?.clientX - x, window.moved?.clientY - y) < 3"
        eventually(lambda: self.evaluate(arrived, [x, y]))

    def click(self, x, y, button="left"):
        self.move(x, y)
        self.evaluate("() => { window.up = 0; addEventListener('pointerup', () => up++, true) }")
        self._xdotool("click", 1 if button == "left" else 3)
        eventually(lambda: self.evaluate("window.up"))

    def _xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)


class OtherNotebook(Notebook):
    """JupyterLab in a Selenium browser."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        page.driver.get(self.address())
        self.wait_for_kernel()

    def wait_for_kernel(self):
        ready = f"""{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'
            && !document.querySelector('#jupyterlab-splash')"""
        eventually(lambda: self.page.evaluate(ready))
        self.page.evaluate(CATCH_ERRORS)
        self.run(IMPORTS)

    def board(self):
        return OtherBoard(self.page).settle()

    def board_errors(self):
        return [error for error in self.page.evaluate("errors") if "blob:" in error]

    def reload(self):
        self.command("docmanager:save")
        self.page.driver.refresh()
        self.wait_for_kernel()


class OtherBoard:
    """The first board on a Selenium page. Points are in the picture's own units."""

    def __init__(self, page):
        self.page = page

    def evaluate(self, script, argument=None):
        root = "document.querySelector('.hexw')"
        return self.page.evaluate(f"value => {root} && ({script})({root}, value)", argument)

    def settle(self):
        still = "root => root.querySelector('.hexw-stage')?.getAttribute('aria-busy') == 'false'"
        eventually(lambda: self.evaluate(still))
        return self

    def on_screen(self, point):
        script = """(root, [x, y]) => {
            const matrix = root.querySelector(".hexw-stage svg").getScreenCTM();
            const point = new DOMPoint(x * 100, y * 100).matrixTransform(matrix);
            return [point.x, point.y];
        }"""
        return self.evaluate(script, list(point))

    def hover(self, point):
        self.page.move(*self.on_screen(point))
        eventually(lambda: self.evaluate("root => root.contains(document.activeElement)"))
        return self.settle()

    def click(self, point, button="left"):
        self.page.click(*self.on_screen(point), button)
        return self.settle()

    def press(self, keys):
        self.page.type(keys)
        return self.settle()

    def click_on(self, selector, text=""):
        """Click the first element that is showing and whose label starts with `text`."""
        script = """(root, [selector, text]) => {
            const label = node => node.getAttribute("aria-label") ?? node.innerText;
            const found = [...root.querySelectorAll(selector)]
                .find(node => node.offsetWidth && label(node).startsWith(text));
            const box = found?.getBoundingClientRect();
            return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        self.page.click(*eventually(lambda: self.evaluate(script, [selector, text])))
        return self.settle()

    def says(self, text):
        return eventually(lambda: text in self.evaluate("root => root.innerText"))

    def frame(self):
        return Frame(*self.evaluate(SNAPSHOT))
