"""Learners' programs, right and wrong, written as a learner would and with none of lrviz's code."""

import numpy as np
from scipy.special import expit

from lrviz.core import Dataset

MISTAKES = [
    "wrong-sign",
    "sigmoid-sign",
    "no-sigmoid",
    "rounded-sigmoid",
    "extra-slope",
    "labels",
    "one-at-a-time",
    "stale-weights",
    "broadcast",
    "no-intercept",
    "penalised-intercept",
]


def some_data(random, count=None, features=None):
    count, features = count or int(random.choice([20, 60, 150])), features or int(random.choice([1, 2, 2, 2]))
    labels = np.arange(count) % 5 < 2
    points = random.normal(size=(count, features)) + labels[:, None] * random.uniform(0.5, 1.5, features)
    return Dataset(((points + random.uniform(-2, 4, features)) * random.uniform(1.5, 5, features)).round(3), labels)


def some_findings(random, mistaken):
    found = {str(random.choice(["", "", "standardised", "min-max"]))}
    found |= {name for name in ("intercept-last", "other-class") if random.random() < 0.2}
    found |= {str(random.choice(["", "", "", "l2", "stochastic", *([] if mistaken else ["newton"])]))}
    mistake = str(random.choice(MISTAKES)) if mistaken else ""
    if mistake in ("one-at-a-time", "stale-weights", "broadcast", "penalised-intercept"):
        found -= {"stochastic"}
    found -= {"no-intercept": {"intercept-last"}}.get(mistake, set())
    if mistake in ("wrong-sign", "sigmoid-sign"):  # with the other class, each is the other by another name
        found -= {"other-class"}
    return (found | {mistake} | ({"l2"} if mistake == "penalised-intercept" else set())) - {""}


def run_program(data, findings, random, steps=10, l2=3.0):
    """Returns the weights at each step, and the rate for the mean gradient."""
    x, y = data.points.copy(), data.labels.astype(float)
    if "standardised" in findings:
        x = (x - x.mean(axis=0)) / x.std(axis=0, ddof=random.integers(2))
    if "min-max" in findings:
        x = (x - x.min(axis=0)) / (x.max(axis=0) - x.min(axis=0))
    penalised = np.ones(x.shape[1])
    if "no-intercept" not in findings:
        place = x.shape[1] if "intercept-last" in findings else 0
        x, penalised = np.insert(x, place, 1, axis=1), np.insert(penalised, place, "penalised-intercept" in findings)
    y = 1 - y if "other-class" in findings else y
    y = (2 * y - 1 if random.random() < 0.5 else y + 1) if "labels" in findings else y
    rate = float(f"{random.uniform(0.2, 1) / (np.linalg.norm(x, 2) ** 2 + l2):.2g}")
    rate /= len(y) if "broadcast" in findings else 1 / len(y) if "stochastic" in findings else 1
    first = (
        random.normal(size=x.shape[1]) / np.abs(x).max(axis=0) * (random.random() < 0.6 and "newton" not in findings)
    )

    def gradient(theta, rows):
        z = x[rows] @ (first if "stale-weights" in findings else theta)
        h = expit(-z) if "sigmoid-sign" in findings else z if "no-sigmoid" in findings else expit(z)
        h = np.round(h) if "rounded-sigmoid" in findings else h
        error = (y[rows] - h) * (h * (1 - h) if "extra-slope" in findings else 1)
        total = error.sum() * x.sum(axis=0) if "broadcast" in findings else x[rows].T @ error
        return (total - ("l2" in findings) * l2 * penalised * theta) * (-1 if "wrong-sign" in findings else 1)

    history = [first]
    for _step in range(steps):
        theta, rows = history[-1].copy(), [random.integers(len(y))] if "stochastic" in findings else slice(None)
        if "newton" in findings:
            h = expit(x @ theta)
            theta += np.linalg.lstsq(x.T * h * (1 - h) @ x, x.T @ (y - h))[0]
        elif "one-at-a-time" in findings:
            for j in range(len(theta)):
                theta[j] += rate * gradient(theta, rows)[j]
        else:
            theta += rate * gradient(theta, rows)
        history.append(theta)
    return np.array(history), rate * (1 if "stochastic" in findings else len(y))


def octave(rows):
    return "".join("theta =\n\n" + "".join(f"   {value:.8f}\n" for value in row) + "\n" for row in rows)


FORMS = {
    "print": lambda rows: "\n".join(map(str, rows)),
    "repr": lambda rows: "\n".join(map(repr, rows)),
    "columns": lambda rows: "\n".join(str(row[:, None]) for row in rows),
    "list": lambda rows: str(rows.tolist()),
    "scalars": lambda rows: "\n".join(str(list(row)) for row in rows),
    "log": lambda rows: "\n".join(f"Epoch {n + 1}/99, loss=0.{n}93: w = {row}" for n, row in enumerate(rows)),
    "chinese": lambda rows: "\n".join(f"第{n}次迭代，损失：0.5{n}，权重：{row}" for n, row in enumerate(rows)),
    "csv": lambda rows: "\n".join(f"{n}," + ",".join(f"{value:.9f}" for value in row) for n, row in enumerate(rows)),
    "r": lambda rows: "\n".join("[1] " + " ".join(f"{value:.7g}" for value in row) for row in rows),
    "octave": octave,
}
