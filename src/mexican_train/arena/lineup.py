"""The bots of one run: built in, classes here or in a second Python, and programs.

Whatever a bot does wrong is raised as a `BotFault`.
"""

from __future__ import annotations

import codecs
import io
import json
import math
import pickle
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from ..bots import Bot, warm_up
from ..bots.chance import derive_seed
from ..game.actions import Action, Draw, End, Play, action_phrase
from ..game.errors import InputError, MexicanTrainError, phrase, quoted
from ..game.view import View
from . import import_paths
from .commands import find_program
from .entrants import Entrant
from .errors import BotFault, cannot_load, describe, too_late
from .processes import Child, Interpreter, Result, shown
from .view_json import view_to_json

LOADING_SECONDS = 30
"""Added to the limit for importing a bot's module."""
BUILDING_SECONDS = 10
"""Added to the limit for making an instance."""
DEFAULT_SECONDS = 10
"""A program has a limit even if none is asked for, since one that forgets to flush would wait for ever."""
STARTING_SECONDS = 10
"""Added to the limit of a program's first answer."""
_LONGEST_ANSWER = 1000
_SEED_BITS = 31


def checked_seconds(seconds: float | None) -> float | None:
    if seconds is not None and (math.isnan(seconds) or seconds <= 0):
        raise InputError("bad_seconds", seconds=quoted(seconds))
    return seconds


class Lineup:
    """Processes start when they are first needed, and `close` ends them."""

    def __init__(self, entrants: Sequence[Entrant], seconds: float | None, isolated: bool) -> None:
        """`seconds` limits a decision of a program, and of a class if classes are `isolated`."""
        self._entrants, self._seconds, self._isolated = entrants, seconds, isolated
        self._programs: dict[int, ProgramBot] = {}
        self._process: ClassProcess | None = None
        self._children: list[Child] = []

    def check(self) -> None:
        """Load every class where it will play. Raises `InputError` if one cannot be."""
        for entrant in self._entrants:
            if entrant.is_class and self._isolated:
                self._class_process()
            elif entrant.is_class:
                entrant.check()

    @contextmanager
    def seated(self, seating: Sequence[int], seeds: Sequence[int]) -> Iterator[Iterator[Bot]]:
        """For one match, the bots of these entrants. Each is built as it is taken."""
        has_class = any(self._entrants[index].is_class for index in seating)
        shared_seed = derive_seed(*seeds)

        def bots() -> Iterator[Bot]:
            unseeded = self._isolated
            for index, seed in zip(seating, seeds, strict=True):
                if unseeded and self._entrants[index].is_class:
                    self._class_process().seed_generators(shared_seed)
                    unseeded = False
                yield self._bot(index, seed)

        with seeded_generators(shared_seed) if has_class and not self._isolated else nullcontext():
            yield bots()

    def close(self, graceful: bool = False) -> None:
        """If `graceful`, each process first gets a moment to exit by itself."""
        children, self._children, self._programs, self._process = self._children, [], {}, None
        with ExitStack() as stack:
            for child in children:
                stack.callback(child.stop)
            for child in children if graceful else ():
                child.finish()

    def __enter__(self) -> Lineup:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.close(graceful=kind is None)

    def _bot(self, index: int, seed: int) -> Bot:
        entrant = self._entrants[index]
        if entrant.is_class and self._isolated:
            return self._class_process().build(index, seed)
        if not entrant.command:
            return CheckedBot(entrant, seed)
        if index not in self._programs:
            self._programs[index] = ProgramBot(entrant, self._seconds)
            self._children.append(self._programs[index].child)
        self._programs[index].seed(seed)
        return self._programs[index]

    def _class_process(self) -> ClassProcess:
        if self._process is None:
            self._process = ClassProcess(self._seconds)
            self._children.append(self._process.child)
            for index, entrant in enumerate(self._entrants):
                if entrant.is_class:
                    self._process.load(index, entrant)
        return self._process


_generators_lock = threading.RLock()


class CheckedBot:
    def __init__(self, entrant: Entrant, seed: int) -> None:
        self._folder = entrant.folder
        if entrant.built_in:
            warm_up(entrant.name)  # Or loading it would count as thinking.
        try:
            self._bot = entrant.build(seed)
        except (Exception, SystemExit) as error:
            raise BotFault(phrase("error.bot_failed.unbuilt", error=describe(error))) from None

    def choose(self, view: View) -> Action:
        if self._folder:
            import_paths.enter(self._folder)  # It may import as it chooses.
        try:
            action: object = self._bot.choose(view)
        except (Exception, SystemExit) as error:
            raise BotFault(phrase("error.bot_failed.raised", error=describe(error))) from None
        if not isinstance(action, Play | Draw | End):
            raise BotFault(phrase("error.bot_failed.returned", value=quoted(action)))
        try:
            if refusal := view.why_not(action):
                raise refusal
        except (ValueError, TypeError) as error:
            why = error.phrase if isinstance(error, MexicanTrainError) else str(error)
            raise BotFault(
                phrase("error.bot_failed.illegal", action=action_phrase(action), why=why)
            ) from None
        return action


def seed_generators(seed: int) -> None:
    """Seed `random` and `numpy.random`, so that a bot which simply calls them repeats too."""
    random.seed(seed)
    np.random.seed(seed >> 32)


@contextmanager
def seeded_generators(seed: int) -> Iterator[None]:
    """Seed the global generators, and restore them afterwards, since the caller's program uses them too."""
    with _generators_lock:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        seed_generators(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


class ClassProcess:
    """Users' classes in a second Python, where even a call into C that never returns can be stopped.

    All the classes of a run share it, as they would share this process, so a seed gives the same results.
    """

    def __init__(self, seconds: float | None) -> None:
        self._python, self._seconds = Interpreter(), seconds or math.inf
        self.child = self._python.child

    def load(self, key: int, entrant: Entrant) -> None:
        """Raises `InputError` if the class cannot be had."""
        try:
            # Unlike pickle, it can carry a class from a script or a notebook.
            pickled = cloudpickle.dumps(entrant)
        except Exception as error:
            raise _unpicklable(entrant.name, error) from None
        try:
            self._call(_load, key, entrant.name, pickled, more_seconds=LOADING_SECONDS)
        except BotFault as fault:
            raise cannot_load(entrant.name, phrase("error.unloadable_bot.failed", what=fault.what)) from None

    def seed_generators(self, seed: int) -> None:
        self._call(seed_generators, seed, more_seconds=BUILDING_SECONDS)

    def build(self, key: int, seed: int) -> RemoteBot:
        self._call(_build, key, seed, more_seconds=BUILDING_SECONDS)
        return RemoteBot(self, key)

    def choose(self, key: int, pickled_view: bytes) -> int:
        return self._call(_choose, key, pickled_view)

    def _call(self, function: Callable[..., Result], *arguments: Any, more_seconds: float = 0) -> Result:
        seconds = self._seconds + more_seconds
        try:
            return self._python.call(function, *arguments, seconds=seconds)
        except TimeoutError:
            if more_seconds:
                raise BotFault(phrase("error.bot_failed.not_ready", seconds=f"{seconds:g}")) from None
            raise too_late(seconds) from None


class RemoteBot:
    """One pickler serves its whole match, and so sends only the parts of each view that are new."""

    def __init__(self, process: ClassProcess, key: int) -> None:
        self._process, self._key, self._buffer = process, key, io.BytesIO()
        self._pickler = pickle.Pickler(self._buffer)

    def choose(self, view: View) -> Action:
        _refill(self._buffer, b"")
        self._pickler.dump(view)
        return view.legal[self._process.choose(self._key, self._buffer.getvalue())]


def _refill(buffer: io.BytesIO, content: bytes) -> None:
    buffer.seek(0)
    buffer.truncate(buffer.write(content))
    buffer.seek(0)


def _unpicklable(name: str, error: Exception) -> Exception:
    return cannot_load(name, phrase("error.unloadable_bot.not_carried", error=describe(error)))


# The state of the second Python, where the next three functions run.
_entrants: dict[int, Entrant] = {}
_bots: dict[int, tuple[CheckedBot, io.BytesIO, pickle.Unpickler]] = {}


def _load(key: int, name: str, pickled: bytes) -> None:
    try:
        _entrants[key] = pickle.loads(pickled)
    except Exception as error:
        raise _unpicklable(name, error) from None
    _entrants[key].check()


def _build(key: int, seed: int) -> None:
    buffer = io.BytesIO()
    _bots[key] = CheckedBot(_entrants[key], seed), buffer, pickle.Unpickler(buffer)


def _choose(key: int, pickled_view: bytes) -> int:
    bot, buffer, unpickler = _bots[key]
    _refill(buffer, pickled_view)
    view: View = unpickler.load()
    return view.legal.index(bot.choose(view))


class ProgramBot:
    """A `cmd:` bot: it is sent a line of JSON, and answers with an index into `legal`, match after match."""

    def __init__(self, entrant: Entrant, seconds: float | None) -> None:
        name, *arguments = entrant.command
        folder = Path(entrant.folder or "")
        if (program := find_program(name, folder)) is None:
            cause = phrase("error.unloadable_bot.no_program", program=name)
            raise BotFault(phrase("error.bot_failed.not_started", cause=cause))
        self.child = Child([program, *arguments], str(folder), {}, _LONGEST_ANSWER)
        self._seconds = seconds or DEFAULT_SECONDS
        self._has_answered = False
        self._seed = 0

    def seed(self, seed: int) -> None:
        # Small enough for any language's integers, and too small to give away the generator that dealt.
        self._seed = seed % (1 << _SEED_BITS)

    def choose(self, view: View) -> Action:
        question = json.dumps({**view_to_json(view), "seed": self._seed}, separators=(",", ":"))
        seconds = self._seconds + (0 if self._has_answered else STARTING_SECONDS)
        line = self.child.ask(question.encode(), seconds)
        if line is None:
            if self._has_answered:
                raise too_late(seconds)
            raise BotFault(phrase("error.bot_failed.silent", seconds=f"{seconds:g}"))
        self._has_answered = True
        answer = line.removeprefix(codecs.BOM_UTF8).strip()
        if not (answer.isdigit() and len(line) < _LONGEST_ANSWER and int(answer) < len(view.legal)):
            raise BotFault(phrase("error.bot_failed.no_index", text=shown(line), last=len(view.legal) - 1))
        return view.legal[int(answer)]
