"""How a friend can reach a table, which depends on where this kernel runs."""

import os
from functools import cache

from hexwidgets.online.folder import TableFolder
from hexwidgets.widget import Control, Note

# `hexwidgets play --share` gives its kernels the address at which others find it.
ADDRESS = "HEXWIDGETS_ADDRESS"


def invitation(code: str, folder: TableFolder) -> tuple[str, list[Control]]:
    """A line to go with the code, and what goes under it."""
    if address := os.environ.get(ADDRESS):
        link = f"{address}#friend/{code}"
        return "Tell your friend this code, or let them scan", [Note(link, html=_qr_code(link))]
    return "Tell your friend this code", [Note(reach(folder))]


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
def _qr_code(link: str) -> str:
    import segno  # It comes with the server that sets the address.

    picture = segno.make_qr(link).svg_data_uri(light="white", border=3)
    return f'<img class="hexw-qr" alt="A QR code that leads to this table" src="{picture}">'
