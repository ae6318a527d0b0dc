"""The clock that plays the run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, QTimer

from lrviz.core.model.logit import Logit
from lrviz.ui.shell.store import Store
from lrviz.workspace import running
from lrviz.workspace.changes import Change
from lrviz.workspace.pacing import Playhead

TICK = 0.016
_BUDGET = 0.005  # seconds of each tick that go to computing steps
_HOLD = 0.5  # a fresh start stands still this long, so that it is seen to be wrong
_NUMBERS_EVERY = 0.06  # figures that change faster can't be read
_COUNTED_STEPS = 30  # the first ones are slow enough for the figures to show each
_NUMBERS_EVERY_PER_POINT = 2.5e-7
_CHEAP = 20_000  # points up to which the run is computed ahead, so that the timeline knows its end


class Player(QObject):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._store, self.speed = store, 1.0
        self._playhead: Playhead | None = None
        self._drawn: Logit | None = None  # the weights that the playhead last gave
        self._is_held = False
        self._last_tick = self._numbers_due = 0.0
        self._timer = QTimer(self, interval=round(TICK * 1000), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        store.changed.connect(self._on_change)
        self._on_change(Change.RUN)

    @property
    def playing(self) -> bool:
        state = self._store.state
        return state.scene.data.has_both_classes and not state.playback.paused and not state.is_at_end

    @property
    def busy(self) -> bool:
        """Whether the clock runs. It stands still otherwise, so an idle window uses no processor time."""
        return self._timer.isActive()

    def toggle(self) -> None:
        state = self._store.state
        is_cancelled = state.is_pending and not self._store.jobs.is_active("fit")
        self._store.do(running.pause if (self.playing or state.is_seeking) and not is_cancelled else running.play)
        self._store.refit()

    def halt(self) -> None:
        self._timer.stop()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the step on screen, as while a dialog asks where to save it."""
        was_held, self._is_held = self._is_held, True
        self._timer.stop()
        state = self._store.state
        if self._playhead and state.run and state.step:  # so that the line is that of the numbers
            self._store.do(running.reach, state.run, state.step)
        try:
            yield
        finally:
            self._is_held = was_held
            self._on_change(Change.PLAYBACK)

    def _on_change(self, change: Change) -> None:
        state = self._store.state
        position = state.playback.position
        if self._playhead and not (position and position.weights is self._drawn and self._playhead.run is state.run):
            self._playhead = self._drawn = None  # a command has moved the run
        if not change & (Change.RUN | Change.STEP | Change.PLAYBACK | Change.PENDING):
            return
        if state.is_pending or self._is_held or not (self.playing or state.is_seeking):
            self._timer.stop()
        elif not self.busy:
            self._last_tick = time.perf_counter()
            self._timer.start()

    def _tick(self) -> None:
        state, now = self._store.state, time.perf_counter()
        seconds, self._last_tick = min(now - self._last_tick, 0.1), now
        run, step, deadline = state.run, state.step, now + _BUDGET
        if state.is_seeking or not (run and step):
            self._store.refit()  # which takes the run a little further
            return
        if self._playhead is None:
            self._playhead = Playhead(run, step, 0 if step.index or state.scene.warm_start else _HOLD)
        playhead = self._playhead
        playhead.advance(seconds * self.speed, lambda: time.perf_counter() > deadline)
        if len(run.data) <= _CHEAP and run.ending is None:
            run.seek(run.settings.steps, lambda: time.perf_counter() > deadline - _BUDGET / 2)
        began, self._drawn = time.perf_counter(), playhead.logit
        is_counted = playhead.step is not step and step.index < _COUNTED_STEPS and len(run.data) <= _CHEAP
        if began < self._numbers_due and not (playhead.finished or is_counted):
            self._store.do(running.reach, run, step, self._drawn)
        else:
            self._store.do(running.reach, run, playhead.step, self._drawn)
            # Scores of a million points are slow, so they come less often and leave the frames their time.
            scoring = _NUMBERS_EVERY_PER_POINT * len(run.data)
            self._numbers_due = began + max(_NUMBERS_EVERY, scoring, 25 * (time.perf_counter() - began))
