"""Messages between the judge and a bot's process, over a socket on this machine.

The judge sends pickles. It gets back only JSON, so nothing that a bot returns runs in the judge.
"""

import secrets
import socket
import struct
from contextlib import suppress
from typing import Self

_LENGTH = struct.Struct("!I")
_LOOPBACK = "127.0.0.1"

# A port, and the password that shows a client to be the process that was expected.
Address = tuple[int, str]


class Channel:
    """One end of a connection. A message of more than `longest` bytes ends it."""

    def __init__(self, connection: socket.socket, longest: int = 2**32) -> None:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket, self._longest = connection, longest
        self._received = bytearray()

    @classmethod
    def to(cls, address: Address) -> Self:
        port, password = address
        connection = socket.socket()
        connection.connect((_LOOPBACK, port))
        channel = cls(connection)
        channel.send(password.encode())
        return channel

    def send(self, message: bytes, seconds: float | None = None) -> None:
        self._socket.settimeout(seconds)
        self._socket.sendall(_LENGTH.pack(len(message)) + message)

    def receive(self, seconds: float | None = None) -> bytes | None:
        """The next message, or None after a silence of `seconds`. Raises `ConnectionError`."""
        self._socket.settimeout(seconds)
        while (message := self._whole_message()) is None:
            try:
                data = self._socket.recv(2**16)
            except (TimeoutError, BlockingIOError):
                return None
            if not data:
                raise ConnectionError("the other end has closed")
            self._received += data
        return message

    def disconnect(self) -> None:
        """End the connection at once, even if another thread waits on it."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._socket.close()

    def _whole_message(self) -> bytes | None:
        if len(self._received) < _LENGTH.size:
            return None
        end = _LENGTH.size + _LENGTH.unpack_from(self._received)[0]
        if end > self._longest:
            raise ConnectionError("the message is too long")
        if len(self._received) < end:
            return None
        message = bytes(self._received[_LENGTH.size : end])
        del self._received[:end]
        return message


class Listener:
    """A listening socket to which one new process connects."""

    def __init__(self) -> None:
        self._server = socket.create_server((_LOOPBACK, 0))
        self.address: Address = self._server.getsockname()[1], secrets.token_hex(16)

    def accept(self, seconds: float) -> Channel | None:
        """The process's channel, if it connects within `seconds`."""
        self._server.settimeout(seconds)
        try:
            channel = Channel(self._server.accept()[0], longest=2**20)
        except TimeoutError:
            return None
        with suppress(OSError):
            if secrets.compare_digest(channel.receive(30) or b"", self.address[1].encode()):
                return channel
        channel.close()
        return None

    def close(self) -> None:
        self._server.close()
