"""Work in the background, with progress and cancel."""

import math
import threading
import time
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from lrviz.core.basics import InputError, Progress
from lrviz.ui.interpreter import INTERPRETER

T = TypeVar("T")


class _Cancelled(BaseException):
    """Not an `Exception`, so that no handler for a damaged file catches it."""


@dataclass(eq=False)
class Job:
    key: object
    title: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None]
    tidy: Callable[[], None]
    on_cancelled: Callable[[], None]
    began: float = field(default_factory=time.monotonic)
    share: float = 0.0
    rested: float = field(default_factory=time.monotonic)
    cancelled: bool = False
    result: Any = None
    error: Exception | None = None
    thread: threading.Thread | None = None

    def report(self, share: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.share = self.share if math.isnan(share) else share
        # A thread that often lets go of the interpreter and takes it straight back can starve the window for good.
        if time.monotonic() > self.rested + 0.004:
            time.sleep(0.0001)
            self.rested = time.monotonic()


class Jobs(QObject):
    """Runs one job at a time for each key. A newer one supersedes it, so a stale result never arrives."""

    changed = Signal()
    refused = Signal(object)  # the InputError of a job that has no handler of its own
    _ended = Signal(object)
    _asked = Signal(object, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._running: dict[object, Job] = {}
        self._waiting: dict[object, Job] = {}
        self._closed = False
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._asked.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    @property
    def active(self) -> list[Job]:
        return [job for job in (*self._running.values(), *self._waiting.values()) if not job.cancelled]

    def is_active(self, key: object) -> bool:
        return any(job.key == key for job in self.active)

    def start(
        self,
        key: object,
        title: str,
        work: Callable[[Progress], T],
        done: Callable[[T], None],
        failed: Callable[[InputError], None] | None = None,
        patient: bool = False,
        tidy: Callable[[], None] = lambda: None,
        cancelled: Callable[[], None] = lambda: None,
    ) -> None:
        """`work` runs in a thread and the others in the caller's, `tidy` whatever the outcome.

        A `patient` job lets the one before it finish, so that results keep coming during a drag.
        """
        if self._closed:
            return
        self._drop_waiting(key)
        if not patient:
            self.cancel(key)
        self._waiting[key] = Job(key, title, work, done, failed or self.refused.emit, tidy, cancelled)
        self._launch(key)

    def in_ui_thread(self, call: Callable[[], T], progress: Progress) -> T:
        """For work that needs a widget now and then. It can still be cancelled while it waits."""
        answer: Future[T] = Future()
        self._asked.emit(call, answer)
        try:
            while not futures.wait([answer], timeout=0.05).done:
                progress(math.nan)
            return answer.result()
        finally:
            answer.cancel()

    def cancel(self, key: object) -> None:
        self._drop_waiting(key)
        if key in self._running:
            self._running[key].cancelled = True
            self.changed.emit()

    def wait(self, key: object, seconds: float | None = None) -> None:
        """Deliver this job's result now, if it comes within so long."""
        while (job := self._running.get(key)) and job.thread:
            job.thread.join(seconds)
            if job.thread.is_alive():
                return
            self._finish(job)

    def wait_for_all(self) -> None:
        while self._running:
            self.wait(next(iter(self._running)))

    def close(self) -> None:
        """Cancel everything and wait for it. Writing a file that reports no progress runs to its end."""
        self._closed = True
        for key in list(self._running):
            self.cancel(key)
        self.wait_for_all()

    def _drop_waiting(self, key: object) -> None:
        if key in self._waiting:
            self._waiting.pop(key).tidy()

    def _answer(self, call: Callable[[], T], answer: Future[T]) -> None:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(call())
            except Exception as error:
                answer.set_exception(error)

    def _launch(self, key: object) -> None:
        if key in self._waiting and key not in self._running:
            job = self._running[key] = self._waiting.pop(key)
            INTERPRETER.add_worker()
            job.thread = threading.Thread(target=self._work, args=(job,), daemon=True)
            job.thread.start()
        self.changed.emit()

    def _work(self, job: Job) -> None:
        try:
            job.result = job.work(job.report)
        except _Cancelled:
            pass
        except Exception as error:
            job.error = error
        self._ended.emit(job)

    def _finish(self, job: Job) -> None:
        if self._running.get(job.key) is not job or not job.thread:
            return
        job.thread.join()
        del self._running[job.key]
        INTERPRETER.remove_worker()
        job.tidy()
        self._launch(job.key)
        result, job.result = job.result, None
        if job.cancelled:
            job.on_cancelled()
        elif isinstance(job.error, InputError):
            job.failed(job.error)
        elif job.error:
            raise job.error
        else:
            job.done(result)
