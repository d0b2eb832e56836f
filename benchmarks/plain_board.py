"""The yardsticks of the responsiveness benchmark. This code runs in the notebook's kernel."""

import anywidget
from ipycanvas import Canvas, hold_canvas

import hexwidgets as hw


def plain_board():
    """A hundred hexagons, redrawn from kernel callbacks: the usual way to write such a widget."""
    canvas, cells = Canvas(width=672, height=430), hw.rectangle(13, 8)
    layout = hw.Layout("flat", size=28, origin=(60, 30))

    def redraw(x, y, color):
        with hold_canvas():
            canvas.clear()
            for cell in cells:
                canvas.fill_style = color if cell == layout.to_hex(x, y) else "silver"
                canvas.fill_polygon(list(layout.polygon(cell)))

    canvas.on_mouse_move(lambda x, y: redraw(x, y, "gold"))
    canvas.on_mouse_down(lambda x, y: redraw(x, y, "red"))
    return canvas


class Echo(anywidget.AnyWidget):
    """Gives the page `echo()`, which times a bare message to the kernel and back."""

    _esm = """
    export default { render({ model }) {
        window.echo = () => new Promise(resolve => {
            const start = performance.now();
            model.off("msg:custom");
            model.on("msg:custom", () => resolve(performance.now() - start));
            model.send({});
        });
    } };
    """

    def __init__(self):
        super().__init__()
        self.on_msg(lambda *_: self.send({}))
