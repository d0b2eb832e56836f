"""Lets Interrupt stop a board's action on whichever thread Jupyter has delivered it.

JupyterLab 4.4 sends a widget's messages to a subshell. That is a thread, and signals reach only
the main one, where an idle kernel ignores them.
"""

import contextvars
import ctypes
import signal
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython

_GRACE = 1.0  # Seconds for an interrupted action to unwind.
# One for each action under way on a subshell. Set when it ends, or by Interrupt.
_waiting: set[threading.Event] = set()


def run_interruptibly(action: Callable[[], None]) -> None:
    """Run `action`, and raise what it raises, or `KeyboardInterrupt` on an interrupt."""
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None or threading.current_thread() is threading.main_thread():
        return action()
    _listen_while_idle(kernel)
    wake = threading.Event()
    outcome: list[BaseException | None] = []

    def work() -> None:
        try:
            action()
            outcome.append(None)
        except BaseException as error:
            outcome.append(error)
        wake.set()

    # On a thread of its own, which can be left behind if it is stuck outside Python. The context
    # tells the kernel which message its output belongs to.
    worker = threading.Thread(target=contextvars.copy_context().run, args=[work], daemon=True)
    _waiting.add(wake)
    worker.start()
    wake.wait()
    _waiting.discard(wake)
    if not outcome:
        thread_id = ctypes.c_ulong(worker.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread_id, ctypes.py_object(KeyboardInterrupt))
        worker.join(_GRACE)
        raise KeyboardInterrupt
    if outcome[0] is not None:
        raise outcome[0]
    return None


@cache
def _listen_while_idle(kernel: Any) -> None:
    def install() -> None:
        if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
            signal.signal(signal.SIGINT, _wake_all)
        elif getattr(kernel, "saved_sigint_handler", None) == signal.SIG_IGN:
            kernel.saved_sigint_handler = _wake_all  # A cell is running; this is put back after it.

    kernel.io_loop.add_callback(install)


def _wake_all(*_: object) -> None:
    for wake in tuple(_waiting):
        wake.set()
