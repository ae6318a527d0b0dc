"""Exercises and their marking, against formulas written out here."""

import re

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm

from lrviz.core import InputError, fit_logistic
from lrviz.core.numerals import parse_numbers
from lrviz.explain.lessons import LESSONS
from lrviz.explain.questions import wording
from lrviz.workspace import answering
from lrviz.workspace.origin import Origin
from lrviz.workspace.practice import KINDS, exercise
from lrviz.workspace.scene import Scene
from lrviz.workspace.snapshot import Snapshot
from tests.samples import exam


def worked(scene, kind, sign=1, mean=False, prior=True, less=0):
    x, y = scene.data.points, scene.data.labels
    if kind == "step":
        terms, theta = np.column_stack([np.ones(len(y)), x]), np.array(scene.settings.start)
        return theta + sign * scene.settings.learning_rate * terms.T @ (y - expit(terms @ theta)) / (
            len(y) if mean else 1
        )
    means, share = np.array([x[y == label].mean(axis=0) for label in (0, 1)]), y.mean() if prior else 0.5
    variance = ((x - means[y]) ** 2).sum(axis=0) / (len(y) - less)
    if kind == "gnb":
        intercept = np.log(share / (1 - share)) + ((means[0] ** 2 - means[1] ** 2) / 2 / variance).sum()
        return sign * np.array([intercept, *((means[1] - means[0]) / variance)])
    heights = norm.pdf(scene.display.probe, means, variance**0.5).prod(axis=1) * [1 - share, share]
    return heights[[1 if sign > 0 else 0]] / heights.sum()


def typed(values, decimals=3):
    return ", ".join(f"{value:.{decimals}f}" for value in values)


@pytest.mark.parametrize("kind", KINDS)
def test_exercises_are_pencil_sized_sound_and_marked_rightly(kind):
    seen = set()
    for seed in range(25):
        state = Snapshot.of(exercise(kind, seed, "张三"))
        scene, mark = state.scene, state.exercise.mark
        x, y = scene.data.points, scene.data.labels
        seen.add(x.tobytes())
        assert (len(y) <= 8, (x == x.round()).all(), fit_logistic(scene.data).status) == (True, True, "converged")
        assert kind == "step" or not any((x[y == label].mean(axis=0) % 1).any() for label in (0, 1))
        np.testing.assert_allclose(state.exercise.answers()[""], worked(scene, kind), atol=1e-9)
        assert (mark(typed(worked(scene, kind))).is_right, mark(typed(worked(scene, kind), 2)).is_right) == (True, True)
        assert not mark(typed(worked(scene, kind) + 0.002)).is_right
        slips = [("wrong-sign", {"sign": -1}), ("mean", {"mean": True})]
        if kind != "step":
            slips = [
                ("other-class", {"sign": -1}),
                ("no-prior", {"prior": False}),
                ("divisor", {"less": 1}),
                ("divisor", {"less": 2}),
            ]
        assert [mark(typed(worked(scene, kind, **slip), 4)).slip for _name, slip in slips] == [
            name for name, _ in slips
        ]
    assert len(seen) == 25


def test_a_seed_and_a_name_always_give_the_same_exercise():
    assert exercise("gnb", 7, " Ｌi  Lei").scene.data.points.tolist() == [
        [1, 4],
        [4, 3],
        [4, -1],
        [3, 6],
        [4, 4],
        [2, 3],
        [0, 4],
        [1, 3],
    ]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("2/3", ""),
        ("67%", ""),
        ("0,667", ""),
        ("０．６７", ""),
        (".7", ""),
        ("6.67e-1", ""),
        ("1", "digits"),
        ("0.5", "no-prior"),
        ("0.66", None),
    ],
)
def test_an_answer_is_marked_to_the_digits_typed(text, outcome):
    mark = Snapshot.of(LESSONS["bayes"].slides()["ask-prior"]).exercise.mark(text)
    assert (mark.is_right, mark.slip) == (outcome == "", outcome or "")


def test_the_wrong_count_of_numbers_gets_a_sentence_and_hides_the_answer_still():
    state = Snapshot.of(exercise("gnb", 1))
    with pytest.raises(InputError, match="3 numbers"):
        state.exercise.mark("θ₀ = 1, θ₁ = 2")
    assert (answering.answer(state, "1, 2").fits(), len(answering.give_up(state).fits())) == ([], 2)


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_asks_three_or_four(name):
    assert sum(slide.question is not None for slide in LESSONS[name].slides().values()) in (3, 4)


def test_working_from_the_printed_numbers_is_marked_right():
    scene = Scene.of(exam(), Origin())
    asked = scene.exercise("probability", scene.run().finish())
    text = wording(asked)
    theta, x = (parse_numbers(re.findall(r"= \((.*?)\)", part)[-1]) for part in (text.given, text.task))
    assert asked.mark(f"{expit(np.dot(theta, [1, *x])):.4g}").is_right
