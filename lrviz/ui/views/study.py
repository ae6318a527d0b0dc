"""A view's slow result. It knows what it is a result of, so it never passes for that of other data."""

from collections.abc import Callable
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
        self.latest: T | None = None  # perhaps of an earlier subject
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

    def ask(self, subject: object, work: Callable[[Progress], T], patient: bool = False, wait: float = 0) -> None:
        """`subject` is all that the result depends on. A result that comes within `wait` seconds is taken at once."""
        if subject != self._wanted:
            self._wanted, self._work = subject, work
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
        subject, self.refusal = self._wanted, None

        def done(result: T) -> None:
            self._found, self.latest = subject, result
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
