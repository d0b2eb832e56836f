"""A notebook and its boards, as a player sees them in the browser."""

import ast
import base64
import io
import os
import secrets
import time
from contextlib import contextmanager

import nbformat
from PIL import Image, ImageChops, ImageColor, ImageFilter
from playwright.sync_api import expect

import hexwidgets as hw

PATIENCE = int(os.environ.get("PATIENCE", 60))  # Seconds. Only a failing test waits this long.
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
IMPORTS = "import hexwidgets as hw\nfrom hexwidgets.games import stack, unscramble, vertex"
at = hw.Layout("flat", size=1).to_pixel
PANEL = "window.jupyterapp?.shell.currentWidget"
FORGET = """() => new Promise(resolve => {
    for (const key in localStorage) if (/^hexw/.test(key)) delete localStorage[key];
    for (const key in sessionStorage) if (/^hexw.*records/.test(key)) delete sessionStorage[key];
    indexedDB.deleteDatabase("hexwidgets").onsuccess = () => resolve();
})"""
SNAPSHOT = """root => [
    root.querySelector(":scope > canvas").toDataURL(),
    root.querySelector(".hexw-sheet").getAttribute("viewBox"),
]"""
FILM = """(root, snapshot) => {
    const [shots, realFrame] = [[snapshot(root)], requestAnimationFrame];
    let [time, running] = [performance.now(), true];
    const keep = shot => String(shot) !== String(shots.at(-1)) && shots.push(shot);
    const shoot = () => keep(snapshot(root));
    const tick = () => running && (shoot(), (time += 16), realFrame(tick));
    realFrame(tick);
    performance.now = () => time;
    window.requestAnimationFrame = callback => realFrame(() => callback(time));
    window.stopFilming = () => {
        running = false;
        delete performance.now;
        window.requestAnimationFrame = realFrame;
        return shoot(), shots;
    };
}"""

expect.set_options(timeout=PATIENCE * 1000)


def eventually(check):
    """Wait for `check()` to be true, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := check()):
        assert time.monotonic() < deadline, "the condition never became true"
        time.sleep(0.05)
    return value


class Notebook:
    """A notebook open in JupyterLab or Notebook 7, with a kernel of its own."""

    def __init__(self, browser, server, name=None, app="lab", **device):
        self.server = server
        self.context = browser.new_context(**{**LAPTOP, **device})
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(self.address(name, app))
        self.wait_for_kernel()

    def address(self, name=None, app="lab"):
        """Where to open a notebook, which is made empty if there is none."""
        name = name or f"play-{secrets.token_hex(3)}.ipynb"
        if not (self.server.root / name).exists():
            metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
            nbformat.write(nbformat.v4.new_notebook(metadata=metadata), self.server.root / name)
        route = f"lab/workspaces/w{secrets.token_hex(4)}/tree" if app == "lab" else app
        return self.server.url(f"{route}/{name}")

    def wait_for_kernel(self):
        self.page.wait_for_function(
            f"{PANEL}?.sessionContext?.session?.kernel?.connectionStatus === 'connected'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.run(IMPORTS)

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def show(self, *cells):
        """Replace the notebook's cells, run them, and return the first board."""
        self.run_cells(*cells)
        return self.board()

    def run_cells(self, *cells):
        self.page.mouse.move(0, 0)
        self.page.evaluate(FORGET)
        self.page.evaluate(
            f"""sources => {{
                const notebook = {PANEL}.content.model.sharedModel;
                const old = notebook.cells.length;
                notebook.insertCells(0, sources.map(source => ({{ cell_type: "code", source }})));
                notebook.deleteCellRange(sources.length, sources.length + old);
            }}""",
            list(cells),
        )
        self.command("notebook:run-all-cells")

    def run_cell(self, index):
        self.page.evaluate(f"index => {{ ({PANEL}).content.activeCellIndex = index }}", index)
        self.command("notebook:run-cell")

    def board(self, index=0):
        return Board(self.page, index).settle()

    def run(self, code, expression="None"):
        """Run code in the kernel, as another cell would, and return an expression's repr."""
        reply = self.page.evaluate(
            f"""async ([code, value]) => {{
                const request = {{ code, user_expressions: {{ value }}, store_history: false }};
                const {{ kernel }} = {PANEL}.sessionContext.session;
                return (await kernel.requestExecute(request).done).content;
            }}""",
            [code, f"repr(({expression}))"],
        )
        result = reply.get("user_expressions", {}).get("value", reply)
        assert result["status"] == "ok", "\n".join(result.get("traceback", []))
        return ast.literal_eval(result["data"]["text/plain"])

    def start(self, code):
        """Start code in the kernel, and do not wait for it."""
        script = f"code => {{ {PANEL}.sessionContext.session.kernel.requestExecute({{ code }}) }}"
        self.page.evaluate(script, code)

    def value(self, expression):
        """The value of an expression in the kernel; it must be made of literals."""
        return ast.literal_eval(self.run("", expression))

    def board_errors(self):
        """Uncaught errors from the overlay, which runs from a blob. Jupyter has some of its own."""
        return [error.stack for error in self.errors if "blob:" in (error.stack or "")]

    def history(self):
        return self.value("[str(move) for move in game.history]")

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_kernel()

    def close(self):
        self.page.evaluate(f"async () => {{ await {PANEL}?.sessionContext?.shutdown() }}")
        self.context.close()


class Board:
    """One display of a board. Points are in the picture's own units."""

    def __init__(self, page, index=0):
        self.page = page
        self.root = page.locator(".hexw").nth(index)
        self.stage = self.root.locator(".hexw-stage")
        self.canvas = self.root.locator("> canvas")
        self.status = self.root.locator(".hexw-status")

    def part(self, name):
        return self.root.locator(f".hexw-{name}")

    def settle(self):
        """Wait until the kernel has answered and the board is still."""
        self.page.bring_to_front()  # A tab behind another draws one frame a second.
        # A board is not drawn until it is near, and outputs above it may yet push it away.
        eventually(lambda: self.root.scroll_into_view_if_needed() or self.stage.count())
        expect(self.stage).to_have_attribute("aria-busy", "false")
        self.root.scroll_into_view_if_needed()
        return self

    def on_screen(self, point):
        return self.stage.evaluate(
            """(stage, [x, y]) => {
                const matrix = stage.querySelector("svg").getScreenCTM();
                const point = new DOMPoint(x * 100, y * 100).matrixTransform(matrix);
                return [point.x, point.y];
            }""",
            list(point),
        )

    def hover(self, point):
        self.page.mouse.move(*self.on_screen(point))
        return self.settle()

    def click(self, point, button="left"):
        self.page.mouse.click(*self.on_screen(point), button=button)
        return self.settle()

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=4)
        self.page.mouse.up()
        return self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settle()

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def reach(self, control):
        """The control, after pressing More if it is out of sight."""
        if not control.is_visible() and self.button("More").is_visible():
            self.button("More").click()
        return control

    def use(self, label):
        self.reach(self.button(label)).click()
        return self.settle()

    def choose(self, label, option):
        self.reach(self.root.get_by_label(label, exact=True)).select_option(option)
        return self.settle()

    def upload(self, label, path):
        with self.page.expect_file_chooser() as chooser:
            self.reach(self.button(label)).click()
        chooser.value.set_files(path)

    def download(self, label="Download"):
        with self.page.expect_download() as download:
            self.reach(self.button(label)).click()
        return download.value.path()

    def screenshot(self, clip=None):
        return Image.open(io.BytesIO(self.page.screenshot(clip=clip, scale="css"))).convert("RGB")

    def color_at(self, point, screenshot=None):
        """What the player sees at a point: the canvas with everything that lies over it."""
        x, y = map(round, self.on_screen(point))
        if screenshot:
            return screenshot.getpixel((x, y))
        return self.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1}).getpixel((0, 0))

    def frame(self):
        """What is on the ipycanvas now."""
        return Frame(*self.root.evaluate(SNAPSHOT))

    @contextmanager
    def filming(self):
        """Collect every frame that the canvas shows.

        The page's clock is made to advance 16 ms a frame, so a busy machine drops none.
        """
        frames = []
        self.root.evaluate(f"root => ({FILM})(root, {SNAPSHOT})")
        try:
            yield frames
        finally:
            frames += [Frame(*shot) for shot in self.page.evaluate("stopFilming()")]


class Frame:
    """The canvas at one moment, and the part of the picture that it showed."""

    def __init__(self, data, view_box):
        self.image = Image.open(io.BytesIO(base64.b64decode(data.split(",")[1])))
        self.left, self.top, self.width, self.height = (float(n) / 100 for n in view_box.split())

    def color_at(self, point):
        return self._pixel(point)[:3]

    def opacity_at(self, point):
        return self._pixel(point)[3]

    def _pixel(self, point):
        scale = self.image.width / self.width
        x, y = (point[0] - self.left) * scale, (point[1] - self.top) * scale
        return self.image.getpixel((int(x), int(y)))

    def same_as(self, other):
        return self.image.tobytes() == other.image.tobytes()


def near(color, expected, tolerance=12):
    expected = ImageColor.getrgb(expected) if isinstance(expected, str) else expected
    return all(abs(a - b) <= tolerance for a, b in zip(color, expected, strict=True))


def shows_the_model(notebook, board):
    """Whether the canvas holds what Pillow paints for the model's position.

    Both are blurred, because the two painters treat edges and letters differently.
    """
    frame = board.settle().frame()
    window = frame.left, frame.top, frame.left + frame.width, frame.top + frame.height
    path = notebook.server.home / "expected.png"
    notebook.run(
        "picture = getattr(game, 'view', game).draw(); picture.background = '#808080'\n"
        f"picture.window = hw.drawing.Rect(*{window})\n"
        f"picture.save({str(path)!r}, {frame.image.width})"
    )
    shown = Image.new("RGB", frame.image.size, "#808080")
    shown.paste(frame.image, mask=frame.image)
    blur = ImageFilter.GaussianBlur(max(shown.width / frame.width / 3, 2))
    expected = Image.open(path).resize(shown.size)
    difference = ImageChops.difference(shown.filter(blur), expected.filter(blur))
    return max(high for _, high in difference.getextrema()) < 30
