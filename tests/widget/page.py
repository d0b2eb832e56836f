"""Stands in for the browser: sends a board the overlay's messages, and keeps what comes back."""

import json

from ipycanvas.canvas import COMMANDS


class Page:
    def __init__(self, board):
        self.board, self.overlay = board, board._overlay
        self.batches, self.messages = [], []
        board._display.projector.painter.manager.send = lambda _, buffers: self.batches.append(
            buffers
        )
        self.overlay.send = self.messages.append
        self.load()

    def load(self):
        self.send(type="stage", size=[672, 440], density=1, fresh=True)

    def send(self, *buffers, **message):
        self.board._receive(self.overlay, message, list(buffers))

    def click(self, point, button="left"):
        self.send(type="click", point=list(point), button=button, seen=self.board._view.stamp)

    def commands(self, name):
        """The arguments of each such command in the last batch."""
        return [
            rest and rest[0]
            for code, *rest in json.loads(self.batches[-1][0])
            if code == COMMANDS[name]
        ]
