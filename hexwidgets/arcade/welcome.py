"""`Welcome`: lends a screen's board to its game's introduction, or to the campaign."""

from collections.abc import Callable
from functools import partial

from hexwidgets.arcade.deals import CONTESTS
from hexwidgets.arcade.screens import CAMPAIGN, MODULES, Screen
from hexwidgets.games import unscramble
from hexwidgets.games.unscramble.campaign_view import Campaign
from hexwidgets.widget import Records


class Welcome:
    """`lead_to` is given the address to show when a board is handed back."""

    def __init__(self, records: Records, lead_to: Callable[[str], None]) -> None:
        self._records, self._lead_to = records, lead_to
        # The records say so too, but later, and never if the store is blocked.
        self._introduced: set[str] = set()

    def greet(self, screen: Screen, wants_intro: bool) -> None:
        """A first visit to a game begins with its introduction."""
        folder = CONTESTS[screen.content.setup.name].folder
        is_known = folder in self._introduced or self._records.get(f"intro/{folder}")
        if wants_intro or not (is_known or screen.lent or screen.content.started):
            # Only free play ends by offering the campaign: elsewhere the visitor has chosen.
            options = {"campaign": screen.address == folder} if folder == "unscramble" else {}
            MODULES[folder].intro(screen.content, partial(self._end_intro, screen), **options)
            screen.lent = True
        elif screen.address == CAMPAIGN and not screen.lent:
            self._begin_campaign(screen)

    def _end_intro(self, screen: Screen, finished: bool) -> None:
        self._introduced.add(CONTESTS[screen.content.setup.name].folder)
        screen.lent = False
        address, view = screen.address, screen.content.view
        if address == CAMPAIGN:
            self._begin_campaign(screen).go_on()
        elif view._inset:  # The campaign was chosen, and it has an address of its own.
            address = CAMPAIGN
            view._inset = None
            view.refresh()
        self._lead_to(address)

    def _begin_campaign(self, screen: Screen) -> Campaign:
        screen.lent = True
        return unscramble.campaign(screen.content, partial(self._end_campaign, screen))

    def _end_campaign(self, screen: Screen, solved: bool) -> None:
        self._introduced.add("unscramble")
        screen.lent = False
        self._lead_to("unscramble")
