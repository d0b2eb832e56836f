"""How a friend can reach a table, which depends on where this kernel runs."""

import os
from functools import cache

from hexwidgets.online.folder import TableFolder
from hexwidgets.widget import Control, Note

# `hexwidgets play --share` tells each kernel the address at which others find the arcade, and
# whether its page is on another computer.
ADDRESS, VISITOR = "HEXWIDGETS_ADDRESS", "HEXWIDGETS_VISITOR"


def invitation(code: str, folder: TableFolder) -> tuple[str, list[Control]]:
    """A line to go with the code, and what goes under it."""
    if address := os.environ.get(ADDRESS):
        return "Tell your friend this code, or let them scan", [_qr(f"{address}#friend/{code}")]
    return "Tell your friend this code", [Note(reach(folder))]


def arcade_code() -> list[Control]:
    """A QR code that leads to the arcade, if it is shared."""
    return [_qr(f"{os.environ[ADDRESS]}#friend")] if os.environ.get(ADDRESS) else []


def reach(folder: TableFolder) -> str:
    """Who can join."""
    if os.environ.get(ADDRESS):
        return "Anyone on this network who has the arcade's address can join."
    if not folder.private:
        return f"Anyone who can write in {folder.path} can join."
    if "BINDER_SERVICE_HOST" in os.environ or "BINDER_REQUEST" in os.environ:
        return (
            "Two Binder launches share no folder, so only another tab of this launch can join. "
            "Send a friend a challenge code instead."
        )
    if "JUPYTERHUB_USER" in os.environ:
        return "Only your own account can join. For a classmate, use a folder that you both share."
    return "Only this computer can join. For other devices, run: hexwidgets play --share"


@cache
def _qr(link: str) -> Note:
    import segno  # It comes with the server that sets the address.

    picture = segno.make_qr(link).svg_data_uri(light="white", border=3)
    style = "display:block; width:156px; margin:auto; border-radius:8px; image-rendering:pixelated"
    return Note(link, html=f'<img alt="A QR code to scan" style="{style}" src="{picture}">')
