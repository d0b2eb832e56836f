"""Several screens, and the folder between them."""

import json

from hexwidgets import online
from tests.engine.examples import Count


class Room:
    def __init__(self, folder):
        self.folder, self.time, self.tables = folder, 0.0, []
        folder.mkdir()

    def pair(self, game=None):
        game = Count(goal=8) if game is None else game
        ada = online.start(game, "Ada")
        bo = online.join(ada.code, "Bo", game=game)
        self.settle()
        return ada, bo

    def settle(self):
        for _ in range(3):
            for table in self.tables:
                if not table.closed:
                    table.sync()

    def play(self, *moves):
        """Each by whoever's turn it is."""
        for move in moves:
            seated = [each for each in self.tables if not (each.closed or each.displaced)]
            next(each for each in seated if each.seat == each.state.turn).play(move)
            self.settle()

    def file(self, table):
        return self.folder / f"table-{table.code}-{('host', 'guest')[table.side]}.json"

    def forge(self, table, requests=(), of_table=(), **changes):
        """Close a screen, and edit its file by hand."""
        table.close()
        data = json.loads(self.file(table).read_text()) | changes
        data["table"].update(of_table)
        data["table"]["wishes"].update(requests)
        self.file(table).write_text(json.dumps(data))
        self.settle()
