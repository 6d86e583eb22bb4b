"""Does some work in another process, so that the student's module stays as it was loaded.

That process is a fork. Where there are none, it is a rerun: the host is started again, loads the
file, and takes the same steps with the results that are known, until it comes to this work.
"""

from __future__ import annotations

import os
import pickle
import sys
import time
from collections.abc import Callable
from typing import TypeVar

import ttt_host
from ttt_host.pipes import Pipes
from ttt_host.system import CAN_FORK, in_a_fork

T = TypeVar("T")

# A backstop, for code that waits where no interrupt reaches it.
MOST_SECONDS = 60

# The last argument of a rerun. Its `wanted` and `results` follow the bundle on stdin.
RERUN = "--rerun"


class Isolation:
    def __init__(self, pipes: Pipes) -> None:
        """This must come before the student's code, which may change the folder or variables."""
        self.pipes = pipes
        self.folder = os.getcwd()
        self.environment = dict(os.environ)
        self.began = time.monotonic()
        # In a rerun, the name of the work that it was started for.
        self.wanted: str | None = None
        # They stay pickled, since one may hold a value of a class that is yet to be loaded.
        self.results: dict[str, bytes] = {}
        if sys.argv[2:] == [RERUN]:
            self.wanted, self.results = pickle.load(pipes.requests)

    def run(self, name: str, work: Callable[[], T]) -> T | None:
        """The result of `work`, or None if its process ends without one.

        No other work has the same `name`.
        """
        if CAN_FORK:
            return in_a_fork(work, MOST_SECONDS)
        if name == self.wanted:
            try:
                self.pipes.send(pickle.dumps(work()))
            finally:
                os._exit(0)
        if self.wanted is None:
            self.results[name] = self.rerun(name)
        try:
            result: T = pickle.loads(self.results.get(name, b""))
        except (EOFError, pickle.UnpicklingError):
            return None
        return result

    def rerun(self, name: str) -> bytes:
        # It is slow to import, and most systems never get here.
        import subprocess

        try:
            return subprocess.run(
                [*ttt_host.COMMAND, RERUN],
                input=ttt_host.BUNDLE + pickle.dumps((name, self.results)),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                cwd=self.folder,
                env=self.environment,
                # It needs no longer to get as far as this process has.
                timeout=time.monotonic() - self.began + MOST_SECONDS,
                check=False,
            ).stdout
        except subprocess.TimeoutExpired:
            return b""
