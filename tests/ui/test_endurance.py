"""A seeded random user. `make endurance` lets it go on for 20,000 actions."""

import gc
import os
import random
import re
import sys
from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint
from PySide6.QtGui import QShowEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox
from scipy import optimize, special  # noqa: F401  (lrviz imports it on first use, which would pass for a leak)

from lrviz.core import EXAMPLES, Dataset, fit_gnb, generate
from lrviz.core.numerals import parse_number
from lrviz.core.questions import QUANTITIES
from lrviz.core.training.settings import OPTIONS
from lrviz.explain.gestures import redo_text, undo_text
from lrviz.explain.lessons import LESSONS
from lrviz.files.reader import read_table
from lrviz.ui.controls.kept import KEPT_CONTROLS
from lrviz.ui.feed import INSTANT
from lrviz.ui.layers import LAYERS
from lrviz.ui.views import curves
from lrviz.ui.views.folds import FOLDS
from lrviz.ui.views.registry import PAGES, second_view
from lrviz.workspace import presenting, running
from lrviz.workspace.practice import KINDS
from tests.samples import as_csv, exam
from tests.ui.user import LEFT, RIGHT

ACTIONS = int(os.environ.get("LRVIZ_ACTIONS", "400"))
SETTINGS = {name: list(option.choices) for name, option in OPTIONS.items() if option.choices} | {
    "learning_rate": [None, None, 1e-4, 1, 1000, 1e30],
    "l2": [0, 0, 0.1, 1e6],
    "holdout": [0, 0, 0.3, 0.9],
    "batch_size": [1, 10, 1000],
    "steps": [0, 50, 3000],
    "raw": [False, False, True],
    "sum": [False, True],
    "features": [*["linear", "quadratic"] * 4, "3", "4", "6"],  # the optimum of degree 8 can take seconds
    "threshold": [0.5, 0.5, 0.2, 1e-9, 0.999],
    "prior": [None, None, 0.1, 0.99],
    "unbiased": [False, True],
    "in_order": [False, True],
}
COMMANDS = [
    *["play", "step", "back", "end", "reset", "undo", "undo", "redo", "class0", "class1"] * 4,
    *["spray", "erase", "flip", "new_sample", "clear", "pin", "unpin", "fit", "equal_axes", "side_by_side", "escape"]
    * 2,
    *EXAMPLES,
    *LAYERS,
    *(f"view_{page}" for page in PAGES),
    *("theme_dark", "theme_light", "topic_climb", "topic_compare", "one_feature", "two_features"),
    *["next_slide", "next_slide", "previous_slide", "add_slide", "delete_slide"] * 3,
    *("first_slide", "replace_slide", "slide_plays", "slide_earlier", "slide_later", "present", "new_workspace"),
    *(f"lesson_{name}" for name in LESSONS),
    *("language_zh", "language_en"),
    *(f"practice_{kind}" for kind in KINDS),
    *(f"question:{asks}" for asks in ("", "", "", *QUANTITIES)),
    "another_exercise",
]
BUILT_ON_FIRST_USE = ["side_by_side", *(f"view_{page}" for page in PAGES)]


def actions(user, answer, dice):
    files = {
        "marks.csv": exam(),
        "times.csv": Dataset(exam(30).points * [1, 1e-9] + [1.7e9, 0], exam(30).labels),
        "flat.csv": Dataset(exam(9).points * [1, 0], np.arange(9) % 2),
        "two.csv": Dataset([[0, 0], [1e40, 1]], [0, 1]),
    }
    for name, data in files.items():
        answer(name).write_text(as_csv(data))
    rows = (f"{x},{label}" for x, label in zip(exam().points[:, 0], exam().labels, strict=True))
    answer("hours.csv").write_text("\n".join(["hours,passed", *rows]))

    def place():
        data, region = user.state.scene.data, user.canvas.region
        point = (np.inf, 0)
        if len(data) and dice.random() < 0.4:
            row = dice.randrange(len(data))
            point = (*data.points[row], data.labels[row])[:2]  # with one feature, a point's height is its class
        return point if region.holds(point) else (dice.uniform(*region[:2]), dice.uniform(*region[2:]))

    def configure():
        name = dice.choice(list(SETTINGS))
        user.configure(**{name: dice.choice(SETTINGS[name])})

    def set_test_points_aside():
        data = user.state.scene.data
        test = np.array([dice.random() < 0.3 for _row in range(len(data))], dtype=bool)
        user.given(Dataset(data.points, data.labels, test=test))

    def take_a_wide_table():
        data = generate(count=dice.choice([5, 60]), dimensions=dice.choice([3, 8]), seed=dice.randrange(9))
        user.given(Dataset(np.column_stack([data.points, data.points[:, 0] > 0]), data.labels))
        user.store.adjuster(FOLDS)(dice.choice(["off", "5", "all"]))

    def bring_weights():
        """A few steps of the run itself, with or without a slip, or else nonsense."""
        run, sign = user.state.run and user.state.scene.run(), dice.choice([1, -1])
        steps = [sign * run.seek(index).logit.weights for index in range(dice.choice([1, 4]))] if run else []
        printed = dice.choice(["\n".join(map(str, steps))] * 3 + ["", "1 2", "[nan inf 0]", "好瓜"])
        user.store.do(running.bring_weights, printed)
        user.menu("view_learner")

    def answer_the_question():
        exercise = user.state.exercise
        if exercise and user.window.view("question").field.isVisible():
            right = ", ".join(f"{value:.4g}" for value in exercise.answers()[""])
            user.type("answer", dice.choice([right, "", "", "1/0", "0.5", "1 2 3"]))

    def choose_parts():
        figures = dice.choice([None, frozenset(), frozenset({"accuracy", "curve"})])
        user.show(figures=figures, control=dice.choice(["", *KEPT_CONTROLS]))
        user.store.do(presenting.write, title=dice.choice(["", r"$\frac{1}{$", r"$\theta^T x$ 和 $5"]))

    def hurry_among_many_points():
        """The commands come before the fits of the clicked point."""
        user.configure(features=dice.choice(["linear", "quadratic"]), steps=50)
        user.given(generate(count=INSTANT + 1, seed=dice.randrange(9)))
        for name in dice.choices(COMMANDS, k=3):
            user.click_without_waiting(place())
            user.window.commands.trigger(name)

    def type_a_step():
        if not user.window.presentation.is_on:
            user.type("step_number", str(dice.choice([0, 1, 30, 2500])))

    def drag_in_the_second_view():
        view = user.window.view(second_view(user.state.display))
        start, end = (QPoint(dice.randrange(view.width()), dice.randrange(view.height())) for _end in range(2))
        target = view.childAt(start)
        if view.isVisible() and target and not isinstance(target, QComboBox):
            QTest.mousePress(target, LEFT, pos=target.mapFrom(view, start))
            QTest.mouseMove(target, target.mapFrom(view, end))
            QTest.mouseRelease(target, LEFT, pos=target.mapFrom(view, end))

    def menu(command):
        if command == "end" and user.state.settings.steps > 3000:  # tables and lessons bring the default back
            user.configure(steps=3000)
        user.menu(command)

    def with_file(command, name):
        answer(name)
        user.menu(command)

    return {
        lambda: user.click(place(), dice.choice([LEFT, RIGHT])): 6,
        lambda: user.drag(place(), place()): 3,
        lambda: user.hover(place()): 1,
        lambda: user.wheel(place(), dice.choice([-9, -1, 1, 9])): 1,
        lambda: menu(dice.choice(COMMANDS)): 14,
        type_a_step: 1,
        lambda: user.window.resize(dice.randrange(1100, 1500), dice.randrange(600, 900)): 0.5,
        lambda: user.store.do(presenting.write, caption=dice.choice(["", "<b>a & b</b>", "好瓜"])): 0.3,
        drag_in_the_second_view: 2,
        configure: 6,
        set_test_points_aside: 0.5,
        take_a_wide_table: 0.7,
        bring_weights: 0.7,
        answer_the_question: 3,
        choose_parts: 0.4,
        hurry_among_many_points: 0.7,
        lambda: with_file("open", dice.choice([*files, "hours.csv", "scene.lrviz", "weights.json", "missing.csv"])): 1,
        lambda: with_file(*dice.choice([("save_as", "scene.lrviz"), ("export_weights", "weights.json")])): 1,
        lambda: user.qtbot.wait(35): 2,
    }


def assert_screen_is_true(user):
    summary = user.window.summary
    if not summary.isVisible():  # it catches up when it is shown, so this reads what the user would then see
        QApplication.sendEvent(summary, QShowEvent())
    state, figures = user.state, user.figures
    assert not re.search(r"\b(nan|inf)\b", f"{figures} {user.status} {user.window.status.line.aside}", re.IGNORECASE)
    for name, moments, text in (("undo", state.past, undo_text), ("redo", state.future, redo_text)):
        action = user.window.commands[name]
        assert (action.text(), action.isEnabled()) == (text(moments[-1].gesture if moments else None), bool(moments))
    assert (state.is_pending, state.data is state.scene.data) == (False, True)
    assert (state.run is not None) == state.data.has_both_classes
    if state.run is None:
        assert figures.get("theta0", ["–", "–"]) == ["–", "–"]
        return
    if state.hides_the_answer:
        assert (state.fits(), set(user.window.views_on_screen()) - {"canvas", "question"}) == ([], set())
        assert not summary.isVisible()
        return
    settings, data, run = state.settings, state.data, state.scene.run()
    train = data.take(np.flatnonzero(~run.problem.held_out))
    generative = fit_gnb(train, settings.generative, settings.prior, unbiased=settings.unbiased)
    fresh = [run.seek(state.step.index).logit, generative.logit]
    visible = [logit for logit, layer in zip(fresh, ("logistic", "generative"), strict=True) if user.state.shows(layer)]
    assert len(figures["models"]) == len(visible) + bool(state.check) or not visible
    for place, logit in enumerate(visible):
        scores = logit.score(train.points)
        likelihood = special.log_expit(scores * (2 * train.labels - 1)).sum()
        accuracy = ((scores >= special.logit(settings.threshold) - 1e-6) == train.labels).mean()
        exact = {row.key: row.exact for row in summary.rows}
        true = {f"theta{term}": weight for term, weight in enumerate(logit.weights[:3])} | {
            "log_likelihood": likelihood
        }
        for key in true.keys() & exact.keys():  # a slide shows only the figures that it chooses
            assert exact[key][place] == pytest.approx(true[key], rel=1e-5, abs=1e-200)
        if "theta1" in figures:
            written = float(
                figures["theta1"][place].replace("−", "-").replace(",", "")
            )  # perhaps too large to be typed
            assert written == pytest.approx(logit.weights[1], rel=6e-3, abs=1e-3)
        if "accuracy" in figures:
            assert parse_number(figures["accuracy"][place].strip("<>%")) == pytest.approx(100 * accuracy, abs=0.11)


def footprint(user):
    """Python's memory blocks and Qt's objects, in one fixed state."""
    for name in ("lesson_bayes", "language_zh", "language_en", "matched", *BUILT_ON_FIRST_USE):
        user.menu(name)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return sys.getallocatedblocks(), Counter(type(child).__name__ for child in user.window.findChildren(QObject))


def test_a_random_user(launch, answer, monkeypatch):
    monkeypatch.setattr(curves, "_REPEATS", curves._REPEATS._replace(default=10))  # 300 would take a third of the time
    user, dice = launch(paused=False), random.Random(int(os.environ.get("LRVIZ_SEED", "1")))
    user.configure(steps=3000)
    weighted = actions(user, answer, dice)
    read_table(answer("marks.csv"))  # the reader's imports would pass for a leak too
    for count, action in enumerate(dice.choices(list(weighted), list(weighted.values()), k=ACTIONS)):
        action()
        user.settle()
        assert_screen_is_true(user)
        if count == ACTIONS // 2:
            halfway = footprint(user)
    blocks, objects = footprint(user)
    assert blocks - halfway[0] < 30_000 + 10 * ACTIONS / 2  # undo keeps a few small arrays for each edit
    assert (objects - halfway[1]).total() < 10, objects - halfway[1]
