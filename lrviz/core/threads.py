"""Sharing a long pass over the points between two cores."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


def on_two_cores(work: Callable[[Part], Result], parts: Sequence[Part]) -> list[Result]:
    """`work` on each part, in order. A thread takes the next part when it is free, so a busy core does fewer."""
    waiting, results = iter(range(len(parts))), {}

    def take_parts() -> None:
        for place in waiting:
            results[place] = work(parts[place])

    with ThreadPoolExecutor(1) as thread:  # a lasting one would not survive a fork
        helper = thread.submit(copy_context().run, take_parts)  # the context holds numpy's error settings
        take_parts()
        helper.result()
    return [results[place] for place in range(len(parts))]
