"""Does some work in a copy of this process, so that the student's module stays as it was loaded."""

from __future__ import annotations

import os
import pickle
import signal
import warnings
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# A backstop, for code that waits where no interrupt reaches it.
MOST_SECONDS = 60


def isolated(work: Callable[[], T]) -> T | None:
    """The result of `work`, or None if its process ends without one. What it prints is dropped."""
    reading, writing = os.pipe()
    with warnings.catch_warnings():
        # Python warns of a fork once the student's code has started a thread.
        warnings.simplefilter("ignore")
        child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(MOST_SECONDS)
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            with open(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        try:
            result: T | None = pickle.load(pipe)
        except (EOFError, pickle.UnpicklingError):
            result = None
    os.waitpid(child, 0)
    return result
