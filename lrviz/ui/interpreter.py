"""The two settings of the whole process that must differ while a job runs, and only then.

The garbage collector is paused. It runs in whichever thread happens to allocate, and destroys there any Qt
object that a cycle of references had kept. A `QTimer` collected in a worker crashes the program.

Threads take shorter turns. The window waits out a worker's turn after each of a frame's many calls to Qt. Beside
work in pure Python, such as typesetting, it draws 12 frames a second with the usual 5 ms, 35 with 1 ms and 60 with
0.3 ms. Work in numpy shows no difference. Windows rounds 0.3 ms down to 0, which under Wine does as well as 1 ms and
starves neither thread.
"""

import gc
import sys

_TURN = 0.0003  # seconds


class SharedInterpreter:
    """Counts the workers of every `Jobs`. Only the window's thread calls it."""

    def __init__(self) -> None:
        self._workers = 0

    def add_worker(self) -> None:
        if self._workers == 0:
            self._was_collecting, self._usual_turn = gc.isenabled(), sys.getswitchinterval()
            gc.disable()
            sys.setswitchinterval(_TURN)
        self._workers += 1

    def remove_worker(self) -> None:
        self._workers -= 1
        if self._workers == 0:
            sys.setswitchinterval(self._usual_turn)
            if self._was_collecting:
                gc.enable()


INTERPRETER = SharedInterpreter()
