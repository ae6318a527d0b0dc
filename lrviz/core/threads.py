"""Sharing a long pass over the points between two cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from lrviz.core.basics import BLOCK, blocks

_WORTH_TWO_CORES = 100_000
Result = TypeVar("Result")


def over_blocks(work: Callable[[slice], Result], count: int, size: int = BLOCK) -> list[Result]:
    """`work` on each block of so many points, in order."""
    if count < _WORTH_TWO_CORES:
        return [work(block) for block in blocks(count, size)]
    return _on_two_cores(work, blocks(count, 4 * size))  # between numpy's calls, the threads must take turns


def _on_two_cores(work: Callable[[slice], Result], parts: Sequence[slice]) -> list[Result]:
    """A thread takes the next part when it is free, so a busy core does fewer."""
    waiting, results = iter(range(len(parts))), {}

    def take_parts() -> None:
        for place in waiting:
            results[place] = work(parts[place])

    with ThreadPoolExecutor(1) as thread:  # a lasting one would not survive a fork
        helper = thread.submit(copy_context().run, take_parts)  # the context holds numpy's error settings
        take_parts()
        helper.result()
    return [results[place] for place in range(len(parts))]
