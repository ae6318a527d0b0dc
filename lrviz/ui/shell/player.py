"""The clock that plays the workspace's run."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from lrviz.core.training.run import Run
from lrviz.ui.shell.editor import Editor
from lrviz.workspace.changes import Change
from lrviz.workspace.pacing import Playhead

FRAME = 0.016
_BUDGET = 0.005  # seconds of each frame that go to computing steps
_HOLD = 0.5  # a fresh start stands still this long, so that it is seen to be wrong
_NUMBERS_EVERY = 0.06  # figures that change faster can't be read
_NUMBERS_EVERY_PER_POINT = 2.5e-7
_CHEAP = 20_000  # points up to which the run is computed ahead, so that the timeline knows its end


class Player(QObject):
    """`paused` is the user's wish. It lapses when the data or a setting changes under a run that has ended."""

    changed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor = editor
        self.workspace, self.paused, self.speed = editor.workspace, False, 1.0
        self._playhead: Playhead | None = None
        self._target: int | None = None  # a step that takes more than one frame to reach
        self._held = False
        self._last_tick = self._numbers_due = 0.0
        self._timer = QTimer(self, interval=round(FRAME * 1000), timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        editor.feed.changed.connect(self._on_change)
        editor.sought.connect(self.seek)
        self._on_change(Change.RUN)

    @property
    def playing(self) -> bool:
        return not self.paused and self._playhead is not None and not self._playhead.finished

    @property
    def busy(self) -> bool:
        """Whether the clock runs. It stands still otherwise, so an idle window uses no processor time."""
        return self._timer.isActive()

    @property
    def seeking(self) -> bool:
        return self._target is not None

    def toggle(self) -> None:
        if self.playing or self.seeking:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        self.paused = False
        if self._playhead and self._playhead.finished:
            self.reset()
        self._editor.solve()
        self._sync()

    def pause(self) -> None:
        self.paused, self._target = True, None
        self._settle()

    def halt(self) -> None:
        """Pause without redrawing anything, since drawing may be what failed."""
        was_playing = self.busy
        self.paused, self._target = True, None
        self._timer.stop()
        if was_playing:
            self.changed.emit()

    def reset(self) -> None:
        self.workspace.restart()

    def seek(self, index: int) -> None:
        self.paused = True
        self._head_for(max(index, 0))

    def arrive(self, index: int, plays: bool) -> None:
        """Take up a saved scene at its step."""
        self.paused, step = not plays, self.workspace.step
        if step and step.index != index:
            self._head_for(index)
        else:
            self._sync()

    def step_by(self, steps: int) -> None:
        if self.workspace.step:
            self.seek((self.workspace.step.index if self._target is None else self._target) + steps)

    def jump_to_end(self) -> None:
        self._head_for(self.workspace.settings.steps)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the step on screen, as while a dialog asks where to save it."""
        held, self._held = self._held, True
        self._settle()
        try:
            yield
        finally:
            self._held = held
            self._sync()

    def _head_for(self, index: int) -> None:
        if self.workspace.run:
            self._target = index
            self._editor.solve()
            self._tick()

    def _settle(self) -> None:
        """Stop gliding, so that the line on screen is that of the numbers on screen."""
        run, step = self.workspace.run, self.workspace.step
        if run and step:
            self._playhead = Playhead(run, step)
            self.workspace.go_to(step)
        self._sync()

    def _on_change(self, change: Change) -> None:
        run, step = self.workspace.run, self.workspace.step
        if Change.RUN in change:
            if Change.SUBJECT in change or (change & (Change.DATA | Change.SETTINGS) and self._is_at_the_end()):
                self.paused = False
            fresh = self.workspace.carried is None
            self._playhead = Playhead(run, step, _HOLD if fresh and not step.index else 0) if run and step else None
            self._target = None
        if change & (Change.RUN | Change.OPTIMUM):
            self._sync()

    def _is_at_the_end(self) -> bool:
        """Or on its way there, after End."""
        playhead = self._playhead
        return playhead is not None and (playhead.finished or self._target == playhead.run.settings.steps)

    def _sync(self) -> None:
        run = self.workspace.run
        if not (run and run.optimum and (self.playing or self.seeking)) or self._held:
            self._timer.stop()
        elif not self.busy:
            self._last_tick = time.perf_counter()
            self._timer.start()
        self.workspace.show_paused(self.paused and self._playhead is not None and not self._is_at_the_end())
        self.changed.emit()

    def _tick(self) -> None:
        run, playhead, now = self.workspace.run, self._playhead, time.perf_counter()
        seconds, self._last_tick = min(now - self._last_tick, 0.1), now
        if run and run.optimum and playhead:
            if self._target is None:
                self._play_on(run, playhead, seconds, now + _BUDGET)
            else:
                self._approach(run, self._target, now + 2 * _BUDGET)
        if not (self.busy and self.playing):
            self._sync()

    def _approach(self, run: Run, target: int, deadline: float) -> None:
        step = run.seek(target, lambda: time.perf_counter() > deadline)
        if step.index == target or run.is_last(step):
            self._target = None
        self._playhead = Playhead(run, step)
        self.workspace.go_to(step)

    def _play_on(self, run: Run, playhead: Playhead, seconds: float, deadline: float) -> None:
        playhead.advance(seconds * self.speed, lambda: time.perf_counter() > deadline)
        if len(run.data) <= _CHEAP and run.ending is None:
            run.seek(run.settings.steps, lambda: time.perf_counter() > deadline - _BUDGET / 2)
        began = time.perf_counter()
        if began < self._numbers_due and not playhead.finished and self.workspace.step:
            self.workspace.go_to(self.workspace.step, playhead.logit)
        else:
            self.workspace.go_to(playhead.step, playhead.logit)
            # Scores of a million points are slow, so they come less often and leave the frames their time.
            scoring = _NUMBERS_EVERY_PER_POINT * len(run.data)
            self._numbers_due = began + max(_NUMBERS_EVERY, scoring, 25 * (time.perf_counter() - began))
