"""One run of an optimiser: its steps, its history and its status."""

import copy
import threading
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from lrviz.core.basics import Array, Progress, no_progress
from lrviz.core.data.dataset import Dataset
from lrviz.core.model.logit import Logit
from lrviz.core.training.optimizers import Step
from lrviz.core.training.optimum import LogisticFit, Status, maximise
from lrviz.core.training.problem import Problem, resolve
from lrviz.core.training.settings import Settings
from lrviz.core.training.stopping import StoppingRule

_OVERFLOW = 1e60  # weights past this are no use to anyone, and their scores near infinity
_index = attrgetter("index")


class Track(NamedTuple):
    """The recorded steps of a run: their numbers, their heights, and their weights as one batch."""

    steps: Array
    heights: Array  # what is climbed: ℓ less the penalty
    logits: Logit


class Run:
    """Computes steps on demand and finds any of them again.

    It records every one of the first 2,000 steps and then ever fewer, about 8,000 in a million. Steps are
    deterministic, so the others are replayed from the record before them.
    """

    def __init__(
        self, data: Dataset, settings: Settings | None = None, *, earlier: "Run | None" = None, **options: Any
    ) -> None:
        """An `earlier` run that differs only in its start lends its terms and its optimum."""
        self.data, settings = data, resolve(settings, options)
        if earlier and not (earlier.data is data and _startless(earlier.settings) == _startless(settings)):
            earlier = None
        self.problem: Problem = earlier.problem.with_comparison(settings) if earlier else Problem(data, settings)
        self.first = self.head = self._cursor = Step(self.problem, 0, self.problem.first_theta())
        self.ending: Status | None = None  # set once `head` is the last step
        self.optimum: LogisticFit | None = None  # set by `solve`
        self._solving = threading.Lock()
        self._records: list[Step] = []
        self._track = array("d")
        self._record(self.first)
        if earlier and earlier.optimum:
            self._judge_by(earlier.optimum)

    def __repr__(self) -> str:
        return f"<Run of {self.settings.optimizer}, {self.ending or 'not finished'}, at {self.head}>"

    def solve(self, progress: Progress = no_progress) -> LogisticFit:
        """Find the exact optimum, by which the run is judged. Stepping does this if nobody has yet."""
        with self._solving:  # an export may ask while the window's own request is under way
            if self.optimum is None:
                optimum = maximise(self.problem.objective, self.problem.frame, progress)
                optimum.evaluation  # noqa: B018  (the pass is made here, where it may be in the background)
                self._judge_by(optimum)
            assert self.optimum
            return self.optimum

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    def with_comparison(self, **changes: Any) -> "Run":
        """This run with other `COMPARISON` settings, and the optimum and the steps found so far. It stays as it is."""
        if self.settings.start == "gnb":  # another start makes another climb
            return Run(self.data, self.settings, **changes)
        return self._within(self.problem.with_comparison(resolve(self.settings, changes)), self.data)

    def renamed(self, data: Dataset) -> "Run":
        """This run, as far as it has come, on the same points under other names."""
        problem = copy.copy(self.problem)
        problem.train = problem.train.renamed(*data.names) if problem.test else data
        problem.test = problem.test and problem.test.renamed(*data.names)
        return self._within(problem, data)

    def _within(self, problem: Problem, data: Dataset) -> "Run":
        other = copy.copy(self)
        other.problem, other.data = problem, data
        other._solving = threading.Lock()
        other._records = [step.within(other.problem) for step in self._records]
        other._track = self._track[:]
        other.first = other._cursor = other._records[0]
        last = other._records[-1]
        other.head = last if last.index == self.head.index else self.head.within(other.problem)
        if other.optimum is not None:
            other._stopping = self._stopping.branch()
        return other

    def seek(self, index: int, out_of_time: Callable[[], bool] = lambda: False) -> Step:
        """Step `index`, or the last step if the run ends sooner, or the one reached when time ran out."""
        self.solve()
        if index >= self.head.index:
            while self.head.index < index and self.ending is None:
                self._advance()
                if out_of_time():
                    break
            return self.head
        return self.recall(index, out_of_time)

    def recall(self, index: int, out_of_time: Callable[[], bool] = lambda: False) -> Step:
        """A step that has been computed, up to `head`. Unlike `seek`, it never takes the run further."""
        index = min(index, self.head.index)
        step = self._records[bisect_right(self._records, max(index, 0), key=_index) - 1]
        if step.index < self._cursor.index <= index:
            step = self._cursor
        while step.index < index:
            step = step.following()
            if out_of_time():
                break
        self._cursor = step
        return step

    def finish(self, progress: Progress = no_progress) -> Step:
        """Run to the end and return the last step."""
        self.solve(progress)
        while self.ending is None:
            self._advance()
            progress(self.head.index / self.settings.steps)
        return self.head

    def __iter__(self) -> Iterator[Step]:
        step = self.seek(0)
        yield step
        while not self.is_last(step):
            following = self.seek(step.index + 1)
            if following is not step:  # the same step again means that the next one overflowed
                yield (step := following)

    def is_last(self, step: Step) -> bool:
        return self.ending is not None and step.index >= self.head.index

    def status(self, step: Step) -> Status:
        """The true status of someone who stops at `step`."""
        if self.ending is not None and self.is_last(step):
            return self.ending
        return Status.SEPARABLE if self.solve().status is Status.SEPARABLE else Status.STOPPED

    def track(self, last: int | None = None) -> Track:
        """The recorded steps, up to step `last` if that is given."""
        count = len(self._records) if last is None else bisect_right(self._records, last, key=_index)
        table = np.array(self._track[: count * (2 + len(self.first.theta))]).reshape(count, -1)
        return Track(table[:, 0], table[:, 1], Logit(table[:, 2:], self.problem.frame))

    def _judge_by(self, optimum: LogisticFit) -> None:
        self._stopping = StoppingRule(self.problem, optimum)
        self.ending = self._stopping.ending(self.first, recorded=True)
        self.optimum = optimum

    def _advance(self) -> None:
        with np.errstate(over="ignore", invalid="ignore"):
            step = self.head.following()
        if not all(abs(weight) < _OVERFLOW for weight in step.theta.tolist()):
            self.ending = Status.DIVERGED if step.optimizer.uses_rate else self.status(self.head)
        else:
            self.head = step
            last = self._records[-1].index
            # An odd gap keeps an oscillation between two values visible.
            gap = last // 2000 * 2 + 1
            due = step.index - last >= gap
            self.ending = self._stopping.ending(step, due)
            if due:
                self._record(step)
        if self.ending is not None and self._records[-1] is not self.head:
            self._record(self.head)

    def _record(self, step: Step) -> None:
        self._track.extend([step.index, step.height, *step.theta.tolist()])
        self._records.append(step)


def _startless(settings: Settings) -> dict[str, Any]:
    return vars(settings) | {"start": None}


def ascend(data: Dataset, settings: Settings | None = None, **options: Any) -> Iterator[Step]:
    """Yield step 0, the start, and then each step until the run ends. The options are those of `Settings`."""
    return iter(Run(data, settings, **options))
