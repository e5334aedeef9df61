"""The terminal: writing, reading, and the signals that end a command. Nothing written is taken as markup."""

import re
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from types import FrameType

from rich.cells import cell_len, set_cell_size
from rich.console import Console, RenderableType
from rich.text import Text

# Controls could rewrite the screen, and direction marks would reorder the line around them.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_LINES_TO_HIDE = 100


class Terminal:
    """The keyboard and the window that a command was started in."""

    def __init__(self) -> None:
        self._console = Console(markup=False, emoji=False, highlight=False)
        self.plain = self._console.options.ascii_only
        self.arrow, self.branch, self.marker, self.more = (">", "+", "*", "...") if self.plain else "→└⚑…"

    @property
    def width(self) -> int:
        return self._console.width

    def say(self, what: RenderableType = "", style: str | None = None) -> None:
        self._console.print(what, style=style)

    def say_lines(self, lines: Iterable[RenderableType]) -> None:
        for line in lines:
            self.say(line)

    def say_unbroken(self, text: str) -> None:
        """For paths and commands, which must survive being copied."""
        self._console.print(harmless(text), soft_wrap=True)

    def heading(self, text: str) -> None:
        self.say()
        self._console.rule(Text(text, "bold"), align="left", style="dim")

    def ask(self, prompt: str) -> str:
        """A line from the keyboard. Raises `EOFError` at the end of input."""
        if sys.stdin is None:
            raise EOFError
        return input(prompt)

    def hide(self) -> None:
        """Take all that has been shown out of sight, the scrollback included."""
        console = self._console
        if not console.is_terminal or console.is_dumb_terminal:
            console.line(_LINES_TO_HIDE)
            return
        console.clear()
        if not console.legacy_windows:
            console.file.write("\x1b[3J")
            console.file.flush()


def fitted(terminal: Terminal, name: str, width: int) -> str:
    """Padded or cut to exactly that width."""
    if cell_len(name) > width:
        return set_cell_size(name, width - len(terminal.more)) + terminal.more
    return set_cell_size(name, width)


def harmless(text: str) -> str:
    return _UNSAFE.sub("?", text)


def wrapped(pieces: Sequence[Text], width: int, gap: str = "", indent: str = "") -> list[Text]:
    """The pieces on as few lines as will hold them, none of them split."""
    lines: list[Text] = []
    for piece in pieces:
        if lines and lines[-1].cell_len + len(gap) + piece.cell_len <= width:
            lines[-1].append(gap).append(piece)
        else:
            lines.append(Text(indent if lines else "").append(piece))
    return lines


def termination_as_ctrl_c() -> AbstractContextManager[None]:
    """SIGTERM raises `KeyboardInterrupt`, so that bots' processes have gone before the command has."""
    return _handling(signal.SIGTERM, signal.default_int_handler)


def hang_up_as_ctrl_c() -> AbstractContextManager[None]:
    """Closing the terminal raises `KeyboardInterrupt`, except under `nohup`."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        return nullcontext()
    return _handling(signal.SIGHUP, _interrupt_once)


def _interrupt_once(number: int, _: FrameType | None) -> None:
    # The shell and the system each send one, and the second must not cut the leaving short.
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


@contextmanager
def _handling(number: int, handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)
