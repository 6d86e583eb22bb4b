"""What Windows lacks: timers that interrupt, and `fork`."""

from __future__ import annotations

import _thread
import os
import pickle
import signal
import time
import warnings
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# An alarm that came at a bad moment, or was swallowed by a library, comes again after this.
SECONDS_BETWEEN_ALARMS = 0.02

# These are looked for, so that a test on any system can take them away.
CAN_FORK = hasattr(os, "fork")
HAS_TIMERS = hasattr(signal, "setitimer")


class KernelAlarm:
    """Raises its `signal` again and again, once some real time or processor time has passed."""

    def __init__(self, *, cpu_time: bool) -> None:
        self.timer = signal.ITIMER_PROF if cpu_time else signal.ITIMER_REAL
        self.signal: int = signal.SIGPROF if cpu_time else signal.SIGALRM

    def set(self, seconds: float, repeat: float = SECONDS_BETWEEN_ALARMS) -> tuple[float, float]:
        """0 turns it off. Returns the arguments that would set it as it was."""
        return signal.setitimer(self.timer, seconds, repeat)


class ThreadAlarm:
    """The same without such timers. It cannot end a wait for a lock."""

    def __init__(self, *, cpu_time: bool) -> None:
        self.clock = time.process_time if cpu_time else time.monotonic
        self.sleep = time.sleep
        # Windows has few signals to choose from, and Ctrl-C does not reach a player.
        self.signal: int = signal.SIGTERM if cpu_time else signal.SIGINT
        # It is held while the signal is raised, so that none comes after the alarm is turned off.
        self.lock = _thread.allocate_lock()
        self.deadline: float | None = None
        self.has_thread = False

    def set(self, seconds: float, repeat: float = SECONDS_BETWEEN_ALARMS) -> tuple[float, float]:
        with self.lock:
            left = 0.0 if self.deadline is None else max(self.deadline - self.clock(), repeat)
            self.deadline = self.clock() + seconds if seconds else None
            if seconds and not self.has_thread:
                self.has_thread = True
                # The student's code would see one of `threading`, and might wait for its end.
                _thread.start_new_thread(self.ring_when_due, ())
        return left, repeat

    def ring_when_due(self) -> None:
        while True:
            self.sleep(SECONDS_BETWEEN_ALARMS)
            with self.lock:
                if self.deadline is None:
                    self.has_thread = False
                    return
                if self.clock() >= self.deadline:
                    signal.raise_signal(self.signal)


def new_alarm(*, cpu_time: bool) -> KernelAlarm | ThreadAlarm:
    return KernelAlarm(cpu_time=cpu_time) if HAS_TIMERS else ThreadAlarm(cpu_time=cpu_time)


def in_a_fork(work: Callable[[], T], most_seconds: int) -> T | None:
    """The result of `work`, or None if its process ends without one. What it prints is dropped."""
    reading, writing = os.pipe()
    with warnings.catch_warnings():
        # Python warns of a fork once the student's code has started a thread.
        warnings.simplefilter("ignore")
        child = os.fork()
    if child == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(most_seconds)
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
