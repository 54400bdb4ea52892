"""Progress and cancelling, the same for the window and the command line."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from wrangler_core.values.problems import Cancelled


@dataclass(frozen=True)
class Progress:
    """Where a long call stands. `seconds` is set only on the event that ends a stage."""

    stage: str
    done: int = 0
    total: int | None = None
    message: str = ""
    seconds: float | None = None


ProgressCallback = Callable[[Progress], None]


class CancelToken:
    """Lets any thread ask a long call to stop at its next safe point."""

    def __init__(self) -> None:
        self._event = threading.Event()

    def cancel(self) -> None:
        self._event.set()

    @property
    def cancelled(self) -> bool:
        return self._event.is_set()


@dataclass
class Monitor:
    """A long call's line to its caller: it reports progress, times stages and notices a cancel."""

    progress: ProgressCallback | None = None
    cancel: CancelToken | None = None
    seconds: dict[str, float] = field(default_factory=dict)
    _stage: str = "start"

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        self._stage, started = name, time.perf_counter()
        self.step(0)
        try:
            yield
        finally:
            self.seconds[name] = round(self.seconds.get(name, 0) + time.perf_counter() - started, 3)
        if self.progress:
            self.progress(Progress(name, seconds=self.seconds[name]))

    def step(self, done: int, total: int | None = None, message: str = "") -> None:
        self.check()
        if self.progress:
            self.progress(Progress(self._stage, done, total, message))

    def check(self) -> None:
        if self.cancel and self.cancel.cancelled:
            raise Cancelled("Cancelled.")
