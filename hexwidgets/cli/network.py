"""Where other devices can find this computer, and how to tell them."""

import io
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address

import psutil

# Adapters of containers, virtual machines and tunnels, which a phone in the room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "utun", "tun", "wg", "bri")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. No other computer is asked."""
    states = psutil.net_if_stats()
    ranked = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter not in states or not states[adapter].isup:
            continue
        for each in (IPv4Address(a.address) for a in addresses if a.family == socket.AF_INET):
            if not (each.is_loopback or each.is_link_local):
                ranked.append((adapter.lower().startswith(_VIRTUAL), not each.is_private, each))
    return [str(address) for *_, address in sorted(ranked)]


def qr_text(link: str) -> str:
    """A QR code for a terminal: black on white whatever its colours, as scanners expect."""
    import segno

    code, text = segno.make_qr(link), io.StringIO()
    code.terminal(text, compact=True, border=2)  # It draws the light squares, in half blocks.
    with suppress(UnicodeEncodeError):
        text.getvalue().encode(sys.stdout.encoding or "ascii")
        colors = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
        return "\n".join(map(colors.format, text.getvalue().splitlines()))
    return "This terminal cannot show a QR code. There is one under Play a friend."
