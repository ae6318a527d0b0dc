"""Whatever the user does, a set of hand-made points has a copy until it is saved or discarded."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from lrviz.core import Dataset, InputError
from lrviz.workspace.edits import Insert
from lrviz.workspace.history import History
from lrviz.workspace.origin import Origin
from lrviz.workspace.scene import Scene
from lrviz.workspace.unsaved import Draft, UnsavedWork
from lrviz.workspace.versions import new_draft


class Disk:
    def __init__(self):
        self.files, self.owned, self.full = {}, set(), False

    def abandoned(self):
        return [
            Draft(key, "", len(contents.screen.data), 0, 0)
            for key, contents in self.files.items()
            if key not in self.owned
        ]

    def claim(self, key):
        self.owned.add(key)
        return True

    def read(self, key):
        return self.files[key]

    def write(self, key, contents):
        if self.full:
            raise InputError("The disk is full.")
        self.claim(key)
        self.files[key] = contents

    def remove(self, key):
        self.files.pop(key, None)


def marks(data):
    """Each hand-made point has a number of its own."""
    return frozenset(x for x in data.points[:, 0].tolist() if x > 0)


class Lecturer(RuleBasedStateMachine):
    """`owed` is an independent account: for each set, the points that its copy must hold."""

    def __init__(self):
        super().__init__()
        self.disk, self.made, self.owed = Disk(), 0, {}
        self.start()

    def start(self):
        self.disk.owned.clear()
        self.work, self.history = UnsavedWork(self.disk), History(Dataset([[0, 0]], [0]), Origin())
        self.settled, self.undone_from = set(), None

    def shown(self):
        version, data = self.history.version, self.history.data
        self.history.end_gesture()
        self.work.see_points(version, Scene.of(data, Origin()))
        if version.draft:
            self.owe(version, marks(data))

    def owe(self, version, points):
        self.owed[version.draft] = version, points
        if version in self.settled:
            del self.owed[version.draft]

    def fresh_point(self):
        self.made += 1
        return np.array([[self.made, 0.0]])

    @rule()
    def click(self):
        self.history.edit("Add", Insert(np.array([len(self.history.data)]), self.fresh_point(), np.int8([1])))
        self.undone_from = None
        self.shown()

    @rule()
    def paste(self):
        self.arrive(Dataset(self.fresh_point(), [0]), new_draft())

    @rule(count=st.sampled_from([0, 1]))
    def clear_or_open_an_example(self, count):
        self.arrive(Dataset(np.zeros((count, 2)), [0] * count), "")

    def arrive(self, data, draft):
        self.history.replace("Open", data, Origin(), new_subject=True, draft=draft)
        self.undone_from = None
        self.shown()

    @rule(forward=st.booleans())
    def undo_or_redo(self, forward):
        before = self.history.version, marks(self.history.data)
        if self.undone_from is None or self.undone_from[0] < before[0]:
            self.undone_from = before
        (self.history.redo if forward else self.history.undo)()
        self.shown()
        if self.history.version.draft != before[0].draft:
            if before[0].draft and not forward:
                self.owe(*self.undone_from)
            self.undone_from = None

    @rule()
    def save(self):
        version = self.history.version
        self.work.saved(version)
        self.settled.add(version)
        self.owed.pop(version.draft, None)

    @precondition(lambda self: self.owed)
    @rule(choice=st.integers(0, 99))
    def bring_back(self, choice):
        key = list(self.owed)[choice % len(self.owed)]
        assert self.work.claim(key)
        self.arrive(self.work.fetch(key).screen.data, key)

    @precondition(lambda self: self.owed)
    @rule(choice=st.integers(0, 99))
    def discard(self, choice):
        key = list(self.owed)[choice % len(self.owed)]
        self.work.discard(key)
        self.settled.add(self.owed.pop(key)[0])
        if self.undone_from and self.undone_from[0].draft == key:
            self.settled.add(self.undone_from[0])

    @rule()
    def restart(self):
        self.work.sync()
        self.start()
        self.owed = {key: (None, points) for key, (_, points) in self.owed.items()}

    @rule()
    def the_disk_catches_up(self):
        self.work.sync()
        assert self.work.in_sync
        assert {key: marks(contents.screen.data) for key, contents in self.disk.files.items()} == self.owed_points()

    def owed_points(self):
        return {key: points for key, (_, points) in self.owed.items()}

    @invariant()
    def the_list_has_exactly_the_unsaved_sets(self):
        listed = self.work.own + self.work.abandoned
        assert len(listed) == len(self.owed)
        assert {draft.key: marks(self.work.fetch(draft.key).screen.data) for draft in listed} == self.owed_points()


TestLecturer = Lecturer.TestCase
TestLecturer.settings = settings(max_examples=150, stateful_step_count=40)


def test_a_set_that_cannot_be_written_stays_in_memory():
    disk, history = Disk(), History(Dataset([], []), Origin())
    work, disk.full = UnsavedWork(disk), True
    history.replace("Paste", Dataset([[1, 2]], [0]), Origin(), draft="pasted")
    work.see_points(history.version, Scene.of(history.data, Origin()))
    with pytest.raises(InputError):
        work.sync()
    assert (work.in_sync, marks(work.fetch("pasted").screen.data)) == (False, {1})
    disk.full = False
    work.sync()
    assert marks(disk.files["pasted"].screen.data) == {1}
