"""The computer that the server runs on: its window being closed, and its idle sleep."""

import ipaddress
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from wakepy import keep

from .network import home_addresses

CHECK_SECONDS = 10
LINGER_SECONDS = 300
"""Phones that lock between turns drop their connections, and must find the computer awake."""
_CLOSE_EVENTS = (2, 5, 6)
"""CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT."""


@contextmanager
def on_window_closed(stop: Callable[[], None]) -> Iterator[None]:
    """Calls `stop` when the terminal is closed, and keeps the process alive until the block has ended."""
    if sys.platform == "win32":
        import ctypes

        ended = threading.Event()

        def handle(event: int) -> bool:
            # Windows ends the process when this returns, or after five seconds.
            if event in _CLOSE_EVENTS:
                stop()
                ended.wait()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ended.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        before = signal.getsignal(signal.SIGHUP)
        if before != signal.SIG_IGN:  # Under `nohup` the server outlives its terminal.
            signal.signal(signal.SIGHUP, lambda *_: stop())
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, before)


def keep_awake(has_visitors: Callable[[], bool], stopping: threading.Event) -> None:
    """Holds off idle sleep while the server has visitors. It blocks, so it needs a thread."""
    while not stopping.wait(CHECK_SECONDS):
        if has_visitors():
            # It fails on a machine with no desktop, which does not sleep anyway.
            with keep.running(on_fail="pass"):
                while not stopping.wait(LINGER_SECONDS) and has_visitors():
                    pass


def is_another_device(address: str) -> bool:
    with suppress(ValueError):
        if ipaddress.ip_address(address).is_loopback:
            return False
    return address not in home_addresses()
