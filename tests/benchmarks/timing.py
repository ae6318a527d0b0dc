"""Timing rivals in turn, so that a busy machine slows them alike."""

import statistics
import time

import numpy as np

SIZES = (200, 10_000, 1_000_000)


def medians(*calls, seconds=0.6, least=5):
    return [statistics.median(taken) for taken in timings(calls, seconds, least)]


def timings(calls, seconds, least):
    """Each call's times in milliseconds, after one run to warm up."""
    batches = []
    for call in calls:
        call()
        batches.append(max(1, int(0.003 / once(call))))
    times, began = [[] for _ in calls], time.perf_counter()
    while len(times[0]) < least or time.perf_counter() - began < seconds:
        for call, batch, taken in zip(calls, batches, times, strict=True):
            taken.append(1000 * once(lambda call=call, batch=batch: [call() for _ in range(batch)]) / batch)
    return times


def once(call):
    began = time.perf_counter()
    call()
    return time.perf_counter() - began


def ordinary(count, seed=7):
    """Two overlapping, correlated classes in everyday units, as plain arrays."""
    random = np.random.default_rng(seed)
    labels = (random.random(count) < 0.4).astype(int)
    noise = random.standard_normal((count, 2)) @ [[9.0, 2.0], [0.0, 7.0]]
    return noise + np.array([[165.0, 62.0], [177.0, 73.0]])[labels], labels


def heading(title):
    print(f"\n{title}", flush=True)


def faster(work, ours, peer, theirs, target=None):
    """Report a ratio that should be at least `target`."""
    ratio = theirs / ours
    line(
        work,
        f"{ours:9.3f} ms",
        f"{peer} {theirs:.3f} ms",
        f"{ratio:.1f}× as fast",
        target and f"{target}×",
        target and ratio >= target,
    )


def line(work, ours, beside="", result="", target=None, met=None):
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"  {work:<38}{ours:>14}   {beside:<36}{result:<18}{verdict}".rstrip(), flush=True)
