"""Runs a notebook in this process, and notes what nbval would compare and what a reader would see.

The second is found without strict mode's words: boards, highlights and the frames of animations
are painted, and panels are taken as the browser gets them. hexwidgets is imported late, so that a
mutant can be put in place first.
"""

import hashlib
import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from IPython.core.interactiveshell import InteractiveShell

PIXELS = 480
MOMENTS = (0.1, 0.3, 0.5, 0.7, 0.95)


class Outcome(NamedTuple):
    compared: list
    seen: list
    raised: bool = False


def digest(data):
    return hashlib.sha1(data if isinstance(data, bytes) else repr(data).encode()).hexdigest()


class Reader:
    """`painted` maps the exact shapes to their pixels, so that only new pictures are painted."""

    def __init__(self, painted):
        from hexwidgets import testing
        from hexwidgets.widget import View

        self._painted, self._images, self._views = painted, {}, []
        self._compared, self._seen = [], []
        self._shell = InteractiveShell.instance()
        self._shell.display_formatter.active_types = self._shell.display_formatter.format_types
        self._format = self._shell.display_formatter.format
        self._shell.display_formatter.format = self._display
        testing.strict()
        refresh = View.refresh

        def watched(view, motion=tuple):
            refresh(view, motion)
            if view in self._views:
                self._watch(motion())

        View.refresh = watched

    def read(self, cells):
        """An outcome for each cell, and one for pressing every Replay and looking again."""
        for source in cells:
            with redirect_stdout(printed := io.StringIO()), redirect_stderr(io.StringIO()):
                raised = not self._shell.run_cell(source).success
            yield self._outcome(printed.getvalue(), raised)
        for view in self._views:
            if any(control.label == "Replay" for control in view.widget._controls().values()):
                view.widget.press("Replay")
            self._look_at(view)
        yield self._outcome("", raised=False)

    def _outcome(self, printed, raised):
        outcome = Outcome([*self._compared, printed], [*self._seen, printed], raised)
        self._compared, self._seen = [], []
        return outcome

    def _display(self, thing, **options):
        from hexwidgets import Picture
        from hexwidgets.widget import View

        data, _ = self._format(thing, **options)
        texts = [text for kind, text in sorted(data.items()) if kind.startswith("text/")]
        self._compared += texts
        view = getattr(thing, "view", None) or getattr(
            getattr(thing, "view_stack", None), "base", None
        )
        if isinstance(thing, Picture):
            self._paint(thing, thing.bounds)
        elif isinstance(view, View):
            self._views.append(view)
            self._look_at(view)
        else:
            self._seen += texts
        return {}, {}

    def _look_at(self, view):
        from hexwidgets.widget.scene import controls_data, scene_data

        view = view.view_stack.top
        board, effects = view.draw(), view.effects()
        for picture in filter(None, [board, effects.marks, effects.pulse]):
            self._paint(picture, board.bounds)
        scene = scene_data(view, board, 0, 0) | {"marks": "", "pulse": ""}
        self._seen += [digest(scene), *map(digest, controls_data(view.controls()))]
        for spot in view.hotspots():
            x, y = spot.center
            self._seen.append(f"{x:z.2f} {y:z.2f} {spot.caption}")
            if spot.highlight:
                self._paint(spot.highlight, spot.highlight.bounds, PIXELS // 4)

    def _watch(self, animations):
        for animation in animations:
            self._seen.append(round(animation.seconds, 2))
            for moment in MOMENTS:
                frame = animation.picture(moment)
                self._paint(frame, frame.bounds)

    def _paint(self, picture, window, width=PIXELS):
        from hexwidgets import Picture

        shapes = [[self._exactly(part) for part in shape] for shape in picture.shapes]
        key = digest([shapes, window, picture.background, width])
        if key not in self._painted:
            framed = Picture(background=picture.background or "gray", window=window).add(picture)
            self._painted[key] = digest(framed.to_image(width).tobytes())
        self._seen.append(self._painted[key])

    def _exactly(self, part):
        if not hasattr(part, "tobytes"):
            return part
        if id(part) not in self._images:
            self._images[id(part)] = digest(part.tobytes()), part  # Kept, so that its id is too.
        return self._images[id(part)][0]
