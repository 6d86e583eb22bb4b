"""Stops a student's code that asks for input or runs too long, even if it catches every error."""

from __future__ import annotations

import ast
import builtins
import os
import signal
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import NoReturn, TypeVar

from ttt_host.system import new_alarm

T = TypeVar("T")

# The guards call it under this name.
GUARD = "__ttt_guard__"

# How the names of some code's files begin. A library that is half imported stays broken.
FRAGILE = ("<frozen importlib",)
# On Windows a pool takes longer to start than a trial allows, and half of one makes the next hang.
FRAGILE_IN_A_TRIAL = (*FRAGILE, os.path.join(os.path.dirname(os.__file__), "multiprocessing"))


class Interrupt(KeyboardInterrupt):
    """Libraries such as `unittest` let only a KeyboardInterrupt through."""


class AsksForInput(Interrupt):
    pass


class OutOfTime(Interrupt):
    pass


class Interrupts:
    """There is one of these, since it replaces `input` and `time.sleep`."""

    def __init__(self, must_pass: Callable[[BaseException], bool]) -> None:
        """`must_pass` tells which errors, beside interrupts, the student's code may not catch."""
        self.must_pass = must_pass
        self.pending: Interrupt | None = None
        self.skips_sleep = False
        self.real_sleep = time.sleep
        self.real_alarm = new_alarm(cpu_time=False)
        self.cpu_alarm = new_alarm(cpu_time=True)
        vars(builtins).update({"input": self.input, GUARD: self.guard})
        vars(time).update(sleep=self.sleep)

    def call_within(self, seconds: float, work: Callable[[], T], *, cpu_time: bool = False) -> T:
        """Calls `work` without its pauses, and raises OutOfTime in it after `seconds`."""
        alarm = self.cpu_alarm if cpu_time else self.real_alarm
        # A helper's statements run inside the statement that imports it.
        outer_setting = alarm.set(0)
        outer_handler = signal.signal(alarm.signal, self.on_alarm)
        outer_skips_sleep = self.skips_sleep
        try:
            self.skips_sleep = True
            alarm.set(seconds)
            return work()
        finally:
            alarm.set(0)
            self.pending = None
            self.skips_sleep = outer_skips_sleep
            # The student's code may have set a handler of its own, for use in its moves.
            if signal.getsignal(alarm.signal) == self.on_alarm:
                signal.signal(alarm.signal, outer_handler)
            alarm.set(*outer_setting)

    def on_alarm(self, number: int, frame: FrameType | None) -> None:
        fragile = FRAGILE_IN_A_TRIAL if number == self.cpu_alarm.signal else FRAGILE
        if frame and is_safe_to_stop(frame, fragile):
            self.interrupt(OutOfTime())

    def input(self, _prompt: object = "") -> str:
        self.interrupt(AsksForInput())

    def sleep(self, seconds: float) -> None:
        self.real_sleep(0 if self.skips_sleep else seconds)

    def interrupt(self, interrupt: Interrupt) -> NoReturn:
        self.pending = interrupt
        raise interrupt

    def guard(self) -> None:
        """Raises again what the student's code has just caught, if it must not."""
        if self.pending:
            raise self.pending
        caught = sys.exc_info()[1]
        if caught and self.must_pass(caught):
            raise caught


def is_safe_to_stop(frame: FrameType, fragile: tuple[str, ...]) -> bool:
    """The host must finish what it is doing, and so must any `fragile` code."""
    # A thread's alarm gets its turn whenever the code pauses, so it would always come there.
    is_pausing = frame.f_code is Interrupts.sleep.__code__
    if frame.f_code.co_filename.startswith("<ttt_host") and not is_pausing:
        return False
    caller: FrameType | None = frame
    while caller and caller.f_code is not Interrupts.call_within.__code__:
        if caller.f_code.co_filename.startswith(fragile):
            return False
        caller = caller.f_back
    return True


def add_guards(statement: ast.stmt) -> None:
    """Calls the guard wherever the code could go on after an interrupt."""
    for node in ast.walk(statement):
        if isinstance(node, ast.ExceptHandler) or (
            isinstance(node, ast.While) and may_drop_errors(node)
        ):
            call = ast.Expr(ast.Call(ast.Name(GUARD, ast.Load()), [], []))
            node.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, node)))


def may_drop_errors(loop: ast.While) -> bool:
    """`with suppress(...)` and `finally: continue` do so without an `except`."""
    return any(
        isinstance(node, ast.With) or (isinstance(node, ast.Try) and node.finalbody)
        for node in ast.walk(loop)
    )
