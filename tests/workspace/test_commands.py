"""The rules of carrying weights on, of what follows to other data, of slides and of undo, without a window."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lrviz.core import EXAMPLES, Recipe, fit_logistic, generate
from lrviz.explain.lessons import LESSONS
from lrviz.workspace import editing, history, presenting, running
from lrviz.workspace.edits import Erase, Gesture, Insert, Update
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import Contents, Slide
from lrviz.workspace.state import State
from tests.samples import exam


def fitted(state):
    """At the scene's step, as the window leaves it after each command."""
    run = state.scene.run()
    return running.reach(state, run, run.seek(state.scene.step))


def at_step(state, step):
    return fitted(running.seek(state, step))


def at_the_end(state):
    return fitted(running.jump_to_end(state))


def weights(state):
    return fitted(state).playback.position.weights.weights


def click(state):
    return editing.edit(
        state, Gesture.ADD, Insert(np.array([len(state.scene.data)]), np.array([[4.0, 3]]), np.int8([0]))
    )


def resize(state):
    recipe = replace(state.scene.origin.recipe, count=900)
    return editing.take_sample(state, Gesture.RESHAPE, generate(recipe), recipe)


def example(state, name):
    recipe = EXAMPLES[name].recipe
    return editing.take_sample(state, Gesture.EXAMPLE, generate(recipe), recipe, name)


def with_slides(state, *captions):
    """Each slide has an example of its own."""
    for caption, name in zip(captions, EXAMPLES, strict=False):
        state = presenting.write(presenting.add_slide(at_step(example(state, name), 0)), caption=caption)
    return state


def captions(state):
    return "".join(slide.caption for slide in state.deck.slides)


@pytest.fixture
def state():
    return at_step(State(Slide(Scene.of_example("matched"))), 0)


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("change", [click, resize])
def test_a_finished_run_follows_every_edit(state, reopened, change):
    state = at_the_end(state)
    if reopened:
        state = fitted(presenting.open_workspace(state, Contents(state.screen)))
    changed = change(state)
    assert (state.playback.paused, changed.playback.paused) == (True, False)
    np.testing.assert_allclose(weights(changed), weights(state))
    np.testing.assert_allclose(weights(at_the_end(changed)), fit_logistic(changed.scene.data).logit.weights, rtol=1e-6)


def test_a_setting_carries_on_in_mid_run_and_restarts_after_convergence(state):
    midway = at_step(state, 3)
    changed = running.configure(midway, optimizer="adam")
    assert (changed.scene.step, changed.playback.paused) == (0, True)
    np.testing.assert_allclose(weights(changed), weights(midway))
    np.testing.assert_allclose(weights(running.configure(at_the_end(changed), optimizer="momentum")), weights(state))


@pytest.mark.parametrize("name", LESSONS)
def test_nothing_that_a_lesson_chose_reaches_the_users_own_data(state, name):
    def arrivals(state):
        scenes = editing.open_table(state, exam(), Origin("marks.csv")).scene, example(state, "xor").scene
        return [(scene.settings, scene.display) for scene in scenes]

    fresh, lesson = arrivals(state), presenting.open_workspace(state, LESSONS[name].contents(), is_own=False)
    for place in range(len(lesson.deck.slides)):
        slide = presenting.go_to_slide(lesson, place)
        assert arrivals(slide) == arrivals(presenting.write(slide, caption="mine")) == fresh


def test_a_slide_stays_as_prepared_while_its_copy_is_edited(state):
    state = click(at_the_end(presenting.go_to_slide(with_slides(state, "a", "b"), 0)))
    assert (len(state.scene.data), state.playback.paused) == (301, False)
    state = presenting.go_to_slide(presenting.go_to_slide(state, 1), 0)
    assert (len(state.scene.data), state.scene.step) == (300, 0)
    state = history.undo(history.undo(state))
    assert (len(state.scene.data), state.screen.caption) == (301, "a")


def test_a_caption_for_the_next_slide_leaves_the_last_one_alone(state):
    state = presenting.write(editing.toggle_layer(with_slides(state, "a"), "truth"), caption="b")
    assert captions(presenting.add_slide(state)) == "ab"


def test_autoplay_starts_a_slide_afresh_and_leaves_it_its_step(state):
    state = presenting.add_slide(at_step(state, 50))
    for step, paused in ((0, False), (50, True)):
        state = presenting.go_to_slide(presenting.toggle_autoplay(state), 0)
        assert (state.scene.step, state.playback.paused) == (step, paused)


def test_slides_are_moved_and_deleted_with_undo(state):
    moved = presenting.move_slide(presenting.go_to_slide(with_slides(state, *"abcd"), 1), 0, 2)
    assert (captions(moved), moved.deck.current) == ("bcad", 0)
    deleted = presenting.delete_slide(moved)
    assert (captions(deleted), deleted.deck.neighbour(1)) == ("cad", 0)
    earlier = history.undo(history.undo(deleted))
    assert (captions(earlier), captions(history.redo(earlier))) == ("abcd", "bcad")


@given(st.lists(st.tuples(st.sampled_from("iieurs"), st.integers(0, 1000)), max_size=14))
def test_undo_and_redo_retrace_every_set_of_points(gestures):
    state = State(Slide(Scene.of(exam(5), Origin())))
    sets = [state.scene.data]
    for kind, seed in gestures:
        count, recipe = len(state.scene.data), Recipe(count=4, seed=seed)
        rows, point, label = np.array([seed % max(count, 1)]), np.array([[seed, 1.0]]), np.int8([seed % 2])
        state = history.begin_drag(state)
        if kind == "r":
            state = editing.open_table(state, generate(recipe), Origin())
        elif kind == "s":
            state = editing.take_sample(state, Gesture.NEW_SAMPLE, generate(recipe), recipe)
        elif kind == "i" or not count:
            state = editing.edit(state, Gesture.SPRAY, Insert(np.array([count]), point, label))
            state = editing.edit(state, Gesture.SPRAY, Insert(np.array([count + 1]), -point, label))
        else:
            state = editing.edit(state, Gesture.MOVE, Erase(rows) if kind == "e" else Update(rows, point, label))
        state = history.end_drag(state)
        sets.append(state.scene.data)
    for move, expected in ((history.undo, sets[-2::-1]), (history.redo, sets[1:])):
        for data in expected:
            state = move(state)
            assert np.array_equal(state.scene.data.points, data.points)
            assert np.array_equal(state.scene.data.labels, data.labels)


def test_an_edit_leaves_a_ghost_of_the_lines_before_its_whole_gesture():
    before = at_the_end(State(Slide(Scene.of(exam(), Origin("marks.csv")))))
    sprayed = history.end_drag(click(at_step(click(history.begin_drag(before)), 20)))
    position, ghost = before.playback.position, sprayed.playback.ghost
    assert ghost["logistic"] is position.weights
    assert ghost["generative"] is position.step.problem.generative.logit
    assert at_the_end(sprayed).playback.ghost is ghost
    assert click(at_the_end(sprayed)).playback.ghost["logistic"] is not position.weights
    changed = running.configure(sprayed, l2=1), running.configure(sprayed, prior=0.3), running.restart(sprayed)
    assert not any(state.playback.ghost for state in (*changed, editing.clear(sprayed), history.undo(sprayed)))


def test_names_last_through_undo_and_leave_the_sample_and_its_run_alone():
    names = ("hours", "sleep"), ("failed", "passed")
    before = at_step(State(Slide(Scene.of_example("correlated"))), 7)
    renamed = editing.rename(before, (" hours ", "sleep"), names[1])
    for state in (renamed, history.redo(history.undo(renamed))):
        assert (state.scene.data.names, state.scene.step, state.scene.warm_start) == (names, 7, None)
        assert (state.scene.origin, state.points_are_own) == (before.scene.origin, True)
    assert history.undo(renamed).scene.data.equals(before.scene.data)
    recipe = replace(before.scene.origin.recipe, seed=99)
    resampled = editing.take_sample(renamed, Gesture.NEW_SAMPLE, generate(recipe), recipe)
    assert resampled.scene.data.names == history.undo(editing.clear(renamed)).scene.data.names == names
    assert presenting.open_workspace(before, Contents(renamed.screen)).points_are_own
    assert editing.rename(renamed, *names) is renamed
