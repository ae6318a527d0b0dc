"""A view's slow result. It knows what it is a result of, so it never passes for that of other data."""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

from lrviz.core.basics import InputError, Progress
from lrviz.ui.jobs import Jobs

T = TypeVar("T")


class Study(QObject, Generic[T]):
    """Calls `changed` when its result arrives, is refused or is cancelled."""

    def __init__(self, view: QObject, jobs: Jobs, title: str, changed: Callable[[], None]) -> None:
        super().__init__(view)
        self._jobs, self._title, self._changed = jobs, title, changed
        self._wanted: object = None
        self._found: object = None
        self._work: Callable[[Progress], T] | None = None
        self._was_running = False
        self.latest: T | None = None  # perhaps of earlier inputs
        self.refusal: InputError | None = None
        jobs.changed.connect(self._on_jobs_changed)

    @property
    def result(self) -> T | None:
        return self.latest if self._found == self._wanted else None

    @property
    def running(self) -> bool:
        return self._jobs.is_active(self)

    @property
    def cancelled(self) -> bool:
        return self._work is not None and self.result is None and self.refusal is None and not self.running

    def ask(self, inputs: object, work: Callable[[Progress], T], patient: bool = False, wait: float = 0) -> None:
        """`inputs` are all that the result depends on. A result that comes within `wait` seconds is taken at once."""
        if inputs != self._wanted:
            self._wanted, self._work = inputs, work
            self._start(patient)
            if wait:
                self._jobs.wait(self, wait)

    def retry(self) -> None:
        self._start(patient=False)
        self._changed()

    def forget(self) -> None:
        self._wanted = self._found = self._work = self.latest = self.refusal = None
        self._jobs.cancel(self)

    def _start(self, patient: bool) -> None:
        inputs, self.refusal = self._wanted, None

        def done(result: T) -> None:
            self._found, self.latest = inputs, result
            self._changed()

        def refused(error: InputError) -> None:
            self.refusal = error
            self._changed()

        if self._work:
            self._jobs.start(self, self._title, self._work, done, refused, patient)

    def _on_jobs_changed(self) -> None:
        was_running, self._was_running = self._was_running, self.running
        if was_running and not self._was_running:
            QTimer.singleShot(0, self, self._on_ended)  # by then a result has been handed over

    def _on_ended(self) -> None:
        if self.cancelled:
            self.latest = self._found = None
            self._changed()


class Series(Study[list[T]]):
    """A study whose parts are worth seeing as they come. It also calls `changed` when there are more of them."""

    def __init__(self, view: QObject, jobs: Jobs, title: str, changed: Callable[[], None]) -> None:
        super().__init__(view, jobs, title, changed)
        self._parts: list[T] = []  # the worker appends to it
        self._shown = 0
        self._looking = QTimer(self, interval=20)
        self._looking.timeout.connect(self._look)

    @property
    def so_far(self) -> list[T]:
        return self._parts[: self._shown] if self.running else self.result or []

    def ask_for_parts(self, inputs: object, parts: Callable[[Progress], Iterator[T]]) -> None:
        if inputs == self._wanted:
            return
        found: list[T] = []

        def work(progress: Progress) -> list[T]:
            for part in parts(progress):
                found.append(part)
            return found

        self._parts, self._shown = found, 0
        self.ask(inputs, work)
        self._looking.start()

    def _look(self) -> None:
        if not self.running:
            self._looking.stop()
        elif len(self._parts) > self._shown:
            self._shown = len(self._parts)
            self._changed()
