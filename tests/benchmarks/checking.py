"""How long a learner waits for the verdict on their steps."""

import time

import numpy as np
from scipy.special import expit

from lrviz.core import Dataset, check_weights
from tests.benchmarks.timing import heading, line, ordinary

PROGRAMS = {
    "right": lambda y, z: y - expit(z),
    "mistaken": lambda y, z: 2 * y - 1 - expit(z),
    "unexplained": lambda y, z: y - expit(1.5 * z) ** 2,
}


def printed_steps(points, labels, error, steps):
    x, rows = np.column_stack([np.ones(len(points)), (points - points.mean(0)) / points.std(0)]), [np.zeros(3)]
    for _ in range(steps):
        rows.append(rows[-1] + 0.01 * error(labels, x @ rows[-1]) @ x / len(x))
    return "\n".join(f"{a:.8f} {b:.8f} {c:.8f}" for a, b, c in rows)


def run():
    heading("Checking a learner's steps (processor time)")
    for count, steps, target in ((1000, 500, 300), (200, 100_000, None), (1_000_000, 20, None)):
        points, labels = ordinary(count)
        data = Dataset(points, labels)
        for name, error in PROGRAMS.items():
            text = printed_steps(points, labels, error, steps)
            began = time.process_time()
            verdict = check_weights(data, text).verdict
            taken = 1000 * (time.process_time() - began)
            work, met = f"{steps:,} steps on {count:,} points", target and taken < target
            line(work, f"{taken:9.0f} ms", f"{name} program", verdict, target and f"{target} ms", met)
