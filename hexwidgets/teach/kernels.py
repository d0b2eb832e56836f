"""The students' kernels, and the rules for what may pass between a kernel and a browser."""

import ast
import asyncio
import json
import os
from collections import deque
from collections.abc import Callable
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.multikernelmanager import AsyncMultiKernelManager
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from hexwidgets.widget.overlay import UNTRUSTED

_SECONDS_TO_ANSWER = 60
_MOST_PARTS = 32
_START = "from hexwidgets.teach.player import LessonPlayer as _player; _player = _player()"
_OPTIONS = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
_FOR_WIDGETS = "status", "comm_open", "comm_msg", "comm_close"
_FOR_OUTPUT_WIDGETS = "display_data", "update_display_data", "clear_output", "stream"
_REPLIES = "kernel_info_reply", "comm_info_reply"


class StudentKernel:
    """A kernel with a `LessonPlayer`. The server alone can run code in it.

    What the student's browser may see is passed to `listener`, in Jupyter's websocket format.
    """

    def __init__(self, id: str, client: AsyncKernelClient) -> None:
        self.id, self._client = id, client
        self.listener: Callable[[bytes], object] = lambda data: None
        self._replies: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._captured: str | None = (
            None  # The message whose prints an Output widget is waiting for.
        )
        self._readers = [asyncio.create_task(self._read(name)) for name in ("shell", "iopub")]

    async def call(self, method: str, *arguments: object) -> Any:
        """Call a method of the kernel's player. Raises `ChildProcessError` if it fails."""
        return await self.run(f"_result = _player.{method}(*{arguments!a})", "_result")

    async def run(self, code: str, expression: str = "None") -> Any:
        """Run code, and return the value of an expression, which must be made of literals."""
        wanted = {"value": f"repr({expression})"}
        id = self._client.execute(code, silent=True, user_expressions=wanted, allow_stdin=False)
        replies = self._replies[id] = asyncio.Queue[dict[str, Any]]()
        reply: dict[str, Any] = {}
        try:
            # The reply may overtake the widgets' messages, which all come before "idle".
            async with asyncio.timeout(_SECONDS_TO_ANSWER):
                while "status" not in reply or reply.get("execution_state") != "idle":
                    reply |= await replies.get()
        except TimeoutError:
            raise ChildProcessError("the lesson's Python did not answer in a minute") from None
        finally:
            del self._replies[id]
        value = reply.get("user_expressions", {}).get("value", reply)
        if value["status"] != "ok":
            raise ChildProcessError(f"the lesson's Python stopped: {value.get('evalue', '')}")
        return ast.literal_eval(ast.literal_eval(value["data"]["text/plain"]))

    def send(self, data: bytes, paused: bool) -> None:
        """Pass on a browser's message, if it only reads the widgets or, unless paused, uses one."""
        if int.from_bytes(data[:8], "little") > _MOST_PARTS:  # Jupyter would believe any count.
            return
        _, (header, _, metadata, content, *buffers) = deserialize_msg_from_ws_v1(data)  # type: ignore[no-untyped-call]
        header, metadata, content = map(json.loads, (header, metadata, content))
        match header["msg_type"], content:
            case (
                ("kernel_info_request" | "comm_info_request", _)
                | ("comm_open", {"target_name": "jupyter.widget.control"})
                | ("comm_msg", {"data": {"method": "request_state" | "request_states"}})
            ):
                pass
            case "comm_msg", {"data": {"method": "custom" | "update"}} if not paused:
                pass
            case _:
                return
        message = self._client.session.msg(header["msg_type"], content, metadata=metadata)
        message["header"] |= {name: str(header[name]) for name in ("msg_id", "session")}
        self._client.shell_channel.send(message | {"buffers": buffers})

    def close(self) -> None:
        for reader in self._readers:
            reader.cancel()
        for replies in self._replies.values():
            replies.put_nowait({"status": "aborted", "execution_state": "idle"})
        self._client.stop_channels()

    async def _read(self, name: str) -> None:
        channel = getattr(self._client, f"{name}_channel")
        while True:
            message = await channel.get_msg()
            kind, cause = message["msg_type"], message["parent_header"]
            match message["content"]:
                case {"data": {"method": "update", "state": {"msg_id": str(captured)}}}:
                    self._captured = captured or None
            is_echo = kind in _FOR_OUTPUT_WIDGETS and cause.get("msg_id", "") == self._captured
            if kind in _FOR_WIDGETS or kind in _REPLIES or is_echo:
                parts = (message[p] for p in ("header", "parent_header", "metadata", "content"))
                packed = [*map(self._client.session.pack, parts), *map(bytes, message["buffers"])]
                self.listener(serialize_msg_to_ws_v1(packed, name))  # type: ignore[no-untyped-call]
            if kind in ("execute_reply", "status") and cause.get("msg_id") in self._replies:
                self._replies[cause["msg_id"]].put_nowait(message["content"])


class KernelPool:
    """Starts kernels before they are needed, since a whole class arrives at once."""

    def __init__(self, connection_dir: str) -> None:
        self._kernels: Any = AsyncMultiKernelManager(
            connection_dir=connection_dir,
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),  # Only this very Python.
        )
        self._spares: deque[asyncio.Task[StudentKernel]] = deque()
        self._starting = asyncio.Semaphore(min(os.cpu_count() or 1, 4))

    def keep_ready(self, count: int) -> None:
        """Start or stop spare kernels, so that there are this many."""
        while len(self._spares) < count:
            self._spares.append(asyncio.create_task(self._start()))
        while len(self._spares) > count and self._spares[-1].done():
            if not (spare := self._spares.pop()).exception():
                self.stop(spare.result())

    async def take(self) -> StudentKernel:
        """Return a kernel that nobody has used."""
        return await (self._spares.popleft() if self._spares else self._start())

    async def is_alive(self, kernel: StudentKernel) -> bool:
        return kernel.id in self._kernels and await self._kernels.get_kernel(kernel.id).is_alive()

    def stop(self, kernel: StudentKernel) -> None:
        kernel.close()
        asyncio.ensure_future(self._kernels.shutdown_kernel(kernel.id, now=True))  # noqa: RUF006

    async def shutdown_all(self) -> None:
        for spare in self._spares:
            spare.cancel()
        await self._kernels.shutdown_all(now=True)

    async def _start(self) -> StudentKernel:
        # NumPy would start a thread for each core, in each kernel.
        env = {**os.environ, UNTRUSTED: "1", "OPENBLAS_NUM_THREADS": "1"}
        async with self._starting:
            id = await self._kernels.start_kernel(env=env, extra_arguments=_OPTIONS)
            manager = self._kernels.get_kernel(id)
            manager.stop_restarter()  # A new one would have no lesson in it.
            client = manager.client(context=self._kernels.context)
            client.start_channels(stdin=False, hb=False, control=False)
            await client.wait_for_ready(_SECONDS_TO_ANSWER)
            await (kernel := StudentKernel(id, client)).run(_START)
            return kernel
