"""How a friend can reach a table, which depends on where this kernel runs."""

import os
from functools import cache
from typing import Any

import numpy as np
from PIL import Image

from hexwidgets._common.templates import render
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.shapes import LETTER_WIDTH
from hexwidgets.games.vertex.art import GROUND
from hexwidgets.online.folder import TableFolder
from hexwidgets.widget import Banner, Note

# `hexwidgets play --share` tells each kernel the address at which others find the arcade, and
# whether its page is on another computer.
ADDRESS, VISITOR = "HEXWIDGETS_ADDRESS", "HEXWIDGETS_VISITOR"


def invitation(code: str, folder: TableFolder) -> Banner:
    """The banner with the code, which the host sees until somebody joins."""
    text = "Tell your friend this code"
    qr_code = ""
    if address := os.environ.get(ADDRESS):
        qr_code = _qr_code(f"{address}#friend/{code}").svg_data_uri(light="white", border=3)
        text += ", or let them scan"
    html = render("online/invitation.html", code=code, qr_code=qr_code, reach=reach(folder))
    return Banner("Your table", text, [Note(code, html=html)], cover=True)


def reach(folder: TableFolder) -> str:
    """A sentence that says who can join."""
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
def poster(address: str) -> Picture:
    """A picture of the arcade's address, to scan or to type from across a room."""
    rows = _qr_code(f"{address}#friend").matrix_iter(scale=16, border=3)
    image = Image.fromarray(np.where(list(rows), 0, 255).astype(np.uint8)).convert("RGB")
    picture = Picture(background=GROUND, window=Rect(-5.5, -4.6, 5.5, 5.8))
    size = min(0.5, 10.5 / (len(address) * LETTER_WIDTH))
    return picture.sprite(image, (0, 0), 8).text((0, 4.9), address, PAPER, size=size)


@cache
def _qr_code(link: str) -> Any:
    import segno  # It comes with the server that sets the address.

    return segno.make_qr(link)
