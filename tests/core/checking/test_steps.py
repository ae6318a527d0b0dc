"""Simulated programs. LRVIZ_PROGRAMS=5000 tries more of them."""

import os

import numpy as np
import pytest

from lrviz.core import Run, check_weights
from lrviz.core.checking.conventions import MISTAKES
from tests.core.checking.programs import FORMS, run_program, some_data, some_findings
from tests.samples import exam

PROGRAMS = int(os.environ.get("LRVIZ_PROGRAMS", "120"))


@pytest.mark.parametrize("mistaken", [False, True])
def test_no_right_program_is_called_mistaken_and_no_named_rule_is_wrong(mistaken):
    named = 0
    for seed in range(PROGRAMS // 2):
        random = np.random.default_rng([seed, mistaken])
        data, findings = some_data(random), some_findings(random, mistaken)
        rows, rate = run_program(data, findings, random)
        check = check_weights(data, FORMS[random.choice(list(FORMS))](rows))
        assert set(check.findings) <= findings, (seed, findings, check)
        assert check.verdict != ("right" if mistaken else "mistaken") or "cannot tell" in check.message, (seed, check)
        if set(check.findings) == findings and check.verdict != "unexplained":
            named += 1
            assert check.learning_rate == (None if "newton" in findings else pytest.approx(rate, rel=0.01)), seed
            assert check.l2 == pytest.approx(3 * ("l2" in findings), rel=0.01), seed
    assert named >= 0.9 * (PROGRAMS // 2)


def test_few_digits_name_no_wrong_rule():
    for seed in range(PROGRAMS // 6):
        random = np.random.default_rng([seed, 7])
        data, findings = some_data(random), some_findings(random, seed % 2)
        rows = run_program(data, findings, random, steps=int(random.integers(1, 8)))[0]
        check = check_weights(data, rows.round(random.integers(2, 5)))
        assert set(check.findings) & MISTAKES <= findings, (seed, findings, check)


def test_noise_is_unexplained():
    for seed in range(PROGRAMS // 12):
        random = np.random.default_rng(seed)
        rows = random.normal(size=(random.choice([1, 3, 12]), 3)).cumsum(axis=0) * 10.0 ** random.integers(-2, 1)
        assert check_weights(some_data(random, features=2), rows.round(random.choice([4, 8]))).verdict == "unexplained"


def test_the_first_wrong_step_has_both_sets_of_numbers():
    data = exam()
    right = np.array([step.logit.weights for step in Run(data, raw=True, learning_rate=0.0005, steps=9)])
    check = check_weights(data, np.vstack([right[:6], right[6:] * 1.01]))
    assert (check.verdict, check.first_wrong_step, "right up to step 5" in check.message) == ("unexplained", 6, True)
    np.testing.assert_allclose(check.right_rows[6], right[6], rtol=1e-6)


def test_a_rate_that_overshoots_is_the_mistake_and_its_advice_mends_it():
    def check(rate):
        return check_weights(
            exam(), [step.logit.weights for step in Run(exam(), raw=True, learning_rate=rate, steps=9)]
        )

    assert check(0.01).findings == ("rate-too-large",)
    assert check(0.01 / int(check(0.01).message.split("rate by ")[1].split()[0])).verdict == "right"


def test_one_step_from_zeros_cannot_show_the_sigmoid():
    check = check_weights(exam(), [step.logit.weights for step in Run(exam(), raw=True, learning_rate=1e-4, steps=1)])
    assert (check.verdict, "cannot tell" in check.message) == ("right", True)


@pytest.mark.parametrize("findings", [set(), {"standardised", "labels"}, {"stochastic"}, {"newton"}])
def test_many_points_are_judged_on_all_of_them(findings):
    random = np.random.default_rng(1)
    data = some_data(random, count=20_000, features=2)
    assert set(check_weights(data, run_program(data, findings, random, steps=4)[0]).findings) == findings


def test_an_intended_run_is_replayed():
    options = {"raw": True, "sum": True, "learning_rate": 2e-6}
    run = Run(exam(), steps=300, **options)
    text = "\n".join(f"{index} {run.seek(index).logit.weights}" for index in range(0, 301, 100))
    assert [check_weights(exam(), text, **given).verdict for given in (options, {})] == ["right", "unexplained"]
    answer = run.finish().logit.weights
    assert [check_weights(exam(), answer, steps=steps, **options).verdict for steps in (300, 400)] == [
        "right",
        "unexplained",
    ]


def test_its_settings_make_lrviz_take_the_same_steps():
    random = np.random.default_rng(2)
    data = some_data(random, features=2)
    check = check_weights(data, run_program(data, {"intercept-last", "other-class", "l2"}, random)[0])
    ours = Run(data, **check.as_settings()).seek(10)
    np.testing.assert_allclose(ours.logit.weights, check.logit_at(10).weights, rtol=1e-6)


def standardised_steps():
    return run_program(exam(), {"standardised", "intercept-last"}, np.random.default_rng(3))[0]


@pytest.mark.parametrize(
    "form",
    [
        lambda n, row: f"2024-03-01 12:00:{n:02d},123 INFO epoch {n + 1}/30 cost=0.6931 acc=60.00% theta={row}",
        lambda n, row: f"iter {n}: w = {row[:2]}, b = {row[2]:.4f}",
        lambda n, row: f"{n} 0.69{n} {row}",
    ],
    ids=["a dated log", "a format each", "an unnamed cost"],
)
def test_a_right_program_is_right_however_it_logs(form):
    check = check_weights(exam(), "\n".join(form(n, row) for n, row in enumerate(standardised_steps())))
    assert (check.verdict, check.findings) == ("right", ("intercept-last", "standardised"))


@pytest.mark.parametrize(
    ("finding", "update"),
    [
        ("overwritten", lambda theta, x, y: 1e-6 * (y - 1 / (1 + np.exp(-x @ theta))) @ x),
        ("no-sigmoid", lambda theta, x, y: theta + 1e-3 * (y - x @ theta) @ x),  # explodes
    ],
)
def test_a_mistake_is_not_taken_for_a_strange_penalty(finding, update):
    x, rows = np.insert(exam().points, 0, 1, axis=1), [np.zeros(3)]
    for _step in range(40):
        rows.append(update(rows[-1], x, exam().labels))
    assert check_weights(exam(), np.round(rows, 8)).findings == (finding,)


def test_weights_that_never_change_are_told_so():
    assert "never change" in check_weights(exam(), "[0. 0. 0.]\n" * 5).message


def test_unexplained_weights_are_measured_in_the_convention_that_suits_them():
    check = check_weights(exam(), standardised_steps()[::5])
    assert (check.verdict, check.findings, "are read with" in check.message) == ("unexplained", (), True)
