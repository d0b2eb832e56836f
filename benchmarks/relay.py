"""A loopback TCP relay that delays traffic, to stand in for the distance to Binder."""

import asyncio
import threading
from contextlib import contextmanager, suppress


@contextmanager
def delayed(port: int, round_trip: float):
    """Yield a local port that leads to `port`, half of `round_trip` seconds later each way."""
    loop = asyncio.new_event_loop()

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**20):
                loop.call_later(
                    round_trip / 2, lambda d=data: writer.is_closing() or writer.write(d)
                )
        loop.call_later(round_trip / 2, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    listening = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(listening, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)
