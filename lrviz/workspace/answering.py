"""The commands that answer a slide's question."""

from contextlib import suppress
from dataclasses import replace

from lrviz.core.basics import InputError
from lrviz.core.questions import Exercise
from lrviz.workspace import editing, running
from lrviz.workspace.state import Attempt, State


def answer(state: State, typed: str) -> State:
    question, position, is_right = state.screen.question, state.playback.position, False
    if question and position and typed.strip():
        with suppress(InputError):  # the view says why it is no answer
            is_right = state.scene.exercise(question.asks, position.step).mark(typed).is_right
    return replace(state, attempt=Attempt(typed.strip(), is_solved=is_right or state.attempt.is_solved))


def give_up(state: State) -> State:
    return replace(state, attempt=Attempt(is_solved=True, has_given_up=True))


def show_solution(state: State, exercise: Exercise) -> State:
    """The derivation's own page, as far as the line that has the answer."""
    view, line = {"gnb": ("bayes", 8), "posterior": ("bayes", 2), "probability": ("ascent", 1)}.get(
        exercise.asks, ("ascent", 7)
    )
    if exercise.asks in ("step", "gradient"):
        textbook = {"raw": True, "sum": True, "l2": 0.0, "optimizer": "gradient", "learning_rate": exercise.rate}
        state = running.pause(running.configure(state, **textbook, start=exercise.step.logit))
    settings = {**state.scene.display.view_settings, f"derivation-{view}.lines": line, "derivation.blackboard": False}
    state = editing.show(state, second=f"derivation-{view}", filled="", view_settings=settings)
    return replace(state, attempt=state.attempt._replace(is_closed=True))
