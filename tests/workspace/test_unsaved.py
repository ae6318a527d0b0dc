"""Whatever the user made is in a saved file or a recovery copy, or was discarded on purpose."""

from itertools import count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lrviz.core import Dataset, InputError, Recipe, generate
from lrviz.workspace import editing, history, presenting
from lrviz.workspace.edits import Erase, Gesture, Insert
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.slides import BuiltInText, Contents, Slide
from lrviz.workspace.state import State
from lrviz.workspace.unsaved import Copy, UnsavedWork

RECIPE = Recipe(count=2, means=((-50, 0), (-40, 0)))
EXAMPLE = Scene.of(generate(RECIPE), Origin(recipe=RECIPE))
LESSON = tuple(Slide(EXAMPLE, BuiltInText(text)) for text in "ab")


class Disk:
    """Recovery copies by their keys, and saved files by their paths."""

    def __init__(self):
        self.copies, self.files, self.owned, self.full = {}, {}, set(), False

    def abandoned(self):
        return [Copy(key, "", 0, len(held.slides), 0) for key, held in self.copies.items() if key not in self.owned]

    def has(self, key):
        return key in self.copies

    def read(self, key):
        return self.copies[key]

    def write(self, key, contents):
        if self.full:
            raise InputError("The disk is full.")
        self.owned.add(key)
        self.copies[key] = contents

    def remove(self, key):
        self.copies.pop(key, None)

    def stamp(self, path):
        return self.files[path][0] if path in self.files else None


def things(*slides):
    """Each hand-made point and each typed caption is a number of its own."""
    points = {x for slide in slides for x in slide.scene.data.points[:, 0].tolist() if x > 0}
    return points | {float(slide.caption) for slide in slides if slide.caption.isdigit()}


def held_by(contents):
    return things(contents.screen, *contents.slides)


class Window:
    def __init__(self, disk):
        self.disk, self.numbers = disk, count(1)
        self.start()

    def start(self):
        self.disk.owned.clear()
        self.state, self.work = State(Slide(EXAMPLE)), UnsavedWork(self.disk, self.disk.stamp)

    def do(self, command, *args, **kwargs):
        self.state = command(self.state, *args, **kwargs)
        self.work.see(self.state)

    def click(self):
        rows = np.array([len(self.state.scene.data)])
        self.do(editing.edit, Gesture.ADD, Insert(rows, np.array([[next(self.numbers), 0.0]]), np.int8([1])))

    def erase(self):
        self.do(editing.edit, Gesture.ERASE, Erase(np.array([len(self.state.scene.data) - 1])))

    def save(self, name):
        self.disk.files[Path(name)] = next(self.numbers), self.state.contents
        self.work.saved(Path(name), *self.disk.files[Path(name)])
        self.work.see(self.state)

    def open(self, name):
        self.do(presenting.open_workspace, self.disk.files[Path(name)][1])
        self.work.saved(Path(name), *self.disk.files[Path(name)])
        self.work.see(self.state)

    def copies(self):
        self.work.sync()
        return sorted(sorted(held_by(contents)) for contents in self.disk.copies.values())


class Lecturer(RuleBasedStateMachine):
    """`owed` is an independent account of the things that must not be lost.

    A thing joins it whenever it is in the window. It leaves only by a deliberate act on that very thing: erasing,
    rewriting, deleting, undoing or discarding it, or saving another file over its own.
    """

    def __init__(self):
        super().__init__()
        self.window, self.owed, self.discarded = Window(Disk()), set(), set()

    def in_window(self):
        return held_by(self.window.state.contents)

    def deliberately(self, act, *args, **kwargs):
        before = self.in_window()
        act(*args, **kwargs)
        self.owed -= before - self.in_window()

    @rule()
    def click(self):
        self.window.click()

    @precondition(lambda self: len(self.window.state.scene.data))
    @rule()
    def erase(self):
        self.deliberately(self.window.erase)

    @rule()
    def paste(self):
        self.window.do(editing.open_table, Dataset([[next(self.window.numbers), 0]], [0]), Origin(pasted=True))

    @rule()
    def write(self):
        self.deliberately(self.window.do, presenting.write, caption=str(next(self.window.numbers)))

    @rule(gesture=st.sampled_from([Gesture.EXAMPLE, Gesture.NEW_SAMPLE]))
    def sample(self, gesture):
        self.window.do(editing.take_sample, gesture, generate(RECIPE), RECIPE)

    @rule(command=st.sampled_from([editing.clear, presenting.add_slide, presenting.add_slide]))
    def clear_or_add_a_slide(self, command):
        self.window.do(command)

    @rule(command=st.sampled_from([presenting.delete_slide, presenting.replace_slide]))
    def remove_a_slide(self, command):
        self.deliberately(self.window.do, command)

    @precondition(lambda self: self.window.state.deck.slides)
    @rule(place=st.integers(0, 9))
    def go_to_a_slide(self, place):
        self.window.do(presenting.go_to_slide, place % len(self.window.state.deck.slides))

    @rule()
    def take_a_lesson(self):
        self.window.do(presenting.open_workspace, Contents(LESSON[0], LESSON), is_own=False)

    @rule(command=st.sampled_from([history.undo, history.undo, history.redo]))
    def undo_or_redo(self, command):
        moments = self.window.state.past if command is history.undo else self.window.state.future
        if moments and moments[-1].gesture in (Gesture.OPEN, Gesture.CLEAR, Gesture.EXAMPLE, Gesture.NEW_SAMPLE):
            self.window.do(command)  # these put things aside, and take none back
        else:
            self.deliberately(self.window.do, command)

    @rule(name=st.sampled_from("ab"))
    def save(self, name):
        if Path(name) in self.window.disk.files:
            self.owed -= held_by(self.window.disk.files[Path(name)][1])
        self.window.save(name)

    @rule(name=st.sampled_from("ab"))
    def open(self, name):
        if Path(name) in self.window.disk.files:
            self.window.open(name)

    @rule(choice=st.integers(0, 9), brings_back=st.booleans())
    def bring_back_or_discard(self, choice, brings_back):
        work = self.window.work
        if listed := work.own + work.abandoned:
            copy = listed[choice % len(listed)]
            contents = work.fetch(copy.key)
            if brings_back:
                self.window.do(presenting.open_workspace, contents, keeps_slides=not copy.slides)
                work.forget(copy.key)
            else:
                self.discarded |= held_by(contents)
                work.discard(copy.key)
            work.see(self.window.state)

    @rule()
    def quit_and_start_again(self):
        self.window.start()

    @invariant()
    def nothing_is_lost(self):
        self.owed |= self.in_window()
        self.window.work.sync()
        assert self.window.work.in_sync
        disk = self.window.disk
        places = [*disk.copies.values(), *(contents for _stamp, contents in disk.files.values())]
        assert self.owed - self.discarded <= set().union(*map(held_by, places))


TestLecturer = Lecturer.TestCase
TestLecturer.settings = settings(max_examples=150, stateful_step_count=40)


@pytest.fixture
def window():
    return Window(Disk())


def test_a_slide_that_undo_restores_after_saving_is_unsaved(window):
    for _slide in range(2):
        window.click()
        window.do(presenting.add_slide)
    window.save("talk")
    window.start()
    window.open("talk")
    window.do(presenting.go_to_slide, 1)
    window.do(presenting.delete_slide)
    window.do(presenting.go_to_slide, 0)
    window.save("talk")
    assert window.copies() == []
    window.do(history.undo)
    window.do(history.undo)
    assert (window.copies(), len(window.work.in_the_window)) == ([[1, 2]], 1)


def test_points_that_undo_restores_after_saving_are_unsaved(window):
    window.click()
    window.save("talk")
    window.start()
    window.open("talk")
    window.erase()
    window.save("talk")
    window.do(history.undo)
    assert window.copies() == [[1]]
    window.do(history.redo)
    assert window.copies() == []


def test_work_is_unsaved_again_when_its_file_changes(window):
    window.click()
    window.save("talk")
    del window.disk.files[Path("talk")]
    window.work.see(window.state)
    assert window.copies() == [[1]]


def test_undoing_all_of_a_set_keeps_it_as_it_was_last_made(window):
    window.click()
    window.click()
    window.do(history.undo)
    assert window.copies() == [[1]]
    window.do(history.undo)
    assert (window.copies(), window.work.in_the_window) == ([[1, 2]], [])


def test_a_set_that_cannot_be_written_stays_in_memory(window):
    window.disk.full = True
    window.click()
    with pytest.raises(InputError):
        window.work.sync()
    assert (window.work.in_sync, held_by(window.work.fetch(window.work.own[0].key))) == (False, {1})
    window.disk.full = False
    assert window.copies() == [[1]]
