import gc
import sys
import threading

import pytest
from PySide6.QtCore import QObject, Qt

from lrviz.core import InputError
from lrviz.ui.jobs import Jobs


def settings():
    return gc.isenabled(), sys.getswitchinterval()


def ignore(_result):
    pass


def test_settings_hold_until_the_last_job_of_any_owner_ends(qapp):
    usual = settings()
    first, second = Jobs(), Jobs()
    assert settings() == usual
    first.start("key", "", ignore, ignore)
    second.start("key", "", ignore, ignore)
    first.wait_for_all()
    assert not gc.isenabled()
    assert sys.getswitchinterval() < usual[1]
    second.wait_for_all()
    assert settings() == usual


def test_settings_return_after_a_superseded_job_a_refusal_and_a_fault(qapp):
    def refuse(_progress):
        raise InputError("No.")

    usual, jobs = settings(), Jobs()
    jobs.start("key", "", ignore, ignore)
    jobs.start("key", "", refuse, ignore)
    jobs.start("fault", "", lambda _progress: 1 / 0, ignore)
    with pytest.raises(ZeroDivisionError):
        jobs.wait("fault")
    jobs.wait_for_all()
    assert settings() == usual


def test_a_collector_that_was_off_stays_off(qapp):
    jobs = Jobs()
    gc.disable()
    try:
        jobs.start("key", "", ignore, ignore)
        jobs.close()
        assert not gc.isenabled()
    finally:
        gc.enable()


def test_a_worker_never_destroys_a_qt_object(qapp):
    jobs, threads = Jobs(), []
    gc.collect()
    garbage = QObject()
    garbage.itself = garbage
    garbage.destroyed.connect(lambda: threads.append(threading.current_thread()), Qt.ConnectionType.DirectConnection)
    del garbage
    jobs.start("key", "", lambda _progress: [[] for _each in range(100_000)], ignore)
    jobs.wait_for_all()
    gc.collect()
    assert threads == [threading.main_thread()]
