"""Stands in for the browser: sends a board the overlay's messages, and keeps what comes back."""

import json
import zlib

from ipycanvas.canvas import COMMANDS

from hexwidgets.widget.records import merged


class Page:
    def __init__(self, board, records=None):
        self.records = {} if records is None else records  # Pages may share one store.
        self.board, self.overlay = board, board._overlay
        self.batches, self.messages = [], []
        self.headers = []
        board._display.projector.painter.manager.send = self._receive_batch
        self.overlay.send = self.messages.append
        # Or what is sent would depend on how busy the machine is.
        board._display.time_to_draw.remains = lambda: True
        self.load()

    def _receive_batch(self, header, buffers):
        self.headers.append(header)
        _, commands, *images = buffers
        self.batches.append([zlib.decompress(commands), *images])

    def store(self):
        """Carry the view's writes to `records`, and `records` to the view."""
        through = 0
        for change in self.overlay.record_changes:
            name, through = change["name"], change["number"]
            value = merged(
                change["merge"], self.records.pop(name, None), json.loads(change["value"])
            )
            if value is not None:
                self.records[name] = value
        self.send(type="RecordsLoaded", records=json.dumps(self.records), through=through)

    def load(self):
        self.store()
        self.send(type="Stage", size=[672, 440], density=1, fresh=True)

    def send(self, *buffers, **message):
        self.board._receive(self.overlay, message, list(buffers))

    def click(self, point, button="left", backlog=0):
        self.send(
            type="Click",
            point=list(point),
            button=button,
            render_id=self.render_id,
            backlog=backlog,
        )

    def key(self, key):
        self.send(type="Key", key=key, render_id=self.render_id)

    def use(self, control, value=None):
        self.send(type="Use", id=control["id"], value=value)

    def tick(self):
        self.send(type="Tick", render_id=self.render_id)

    @property
    def render_id(self):
        return self.overlay.scene["render_id"]

    def controls(self):
        """Those on the panel, out of their rows."""
        return [each for row in self.overlay.controls for each in row.get("controls", [row])]

    def commands(self, name):
        """The arguments of each such command in the last batch."""
        return [
            rest and rest[0]
            for code, *rest in json.loads(self.batches[-1][0])
            if code == COMMANDS[name]
        ]
