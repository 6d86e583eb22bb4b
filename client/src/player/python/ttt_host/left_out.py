"""The top-level statements that did not run to their end, and what is missing for that."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from ttt_host.outline import Usage

MOST_NOTES = 20
LONGEST_QUOTE = 60


class Kind(Enum):
    # A game, a window or a demonstration, which no player should need.
    GAME = auto()
    # It seemed to be one of those, and was stopped before its end.
    CUT_SHORT = auto()
    # The part under `if __name__ == "__main__"`, which is not meant to run.
    MAIN = auto()
    FAILED = auto()


class LeftOut(NamedTuple):
    # Like "line 7" or "helpers.py, line 7".
    place: str
    first_line: str
    kind: Kind
    reason: str
    # Of the statement and all that it calls.
    usage: Usage

    def note(self) -> str:
        quote = self.first_line.strip()
        if len(quote) > LONGEST_QUOTE:
            quote = quote[:LONGEST_QUOTE] + "..."
        return f"{self.place}: `{quote}` was left out: {self.reason}"


def notes(left_out: list[LeftOut]) -> list[str]:
    told = [statement.note() for statement in left_out if statement.kind is not Kind.MAIN]
    if len(told) > MOST_NOTES:
        return [*told[:MOST_NOTES], f"{len(told) - MOST_NOTES} more statements were left out"]
    return told


def cause_of(error: BaseException, left_out: list[LeftOut]) -> LeftOut | None:
    """The statement that would have defined the name that `error` misses."""
    if not left_out or not isinstance(error, (NameError, AttributeError, ImportError)):
        return None
    missed = re.match(
        r"(?:name|module '.*' has no attribute|cannot import name) '(\w+)'", str(error)
    )
    if not missed:
        return None
    # `from module import *` may have defined any name.
    for name in (missed[1], "*"):
        for statement in left_out:
            if name in statement.usage.binds:
                return statement
    return None


def missing_module(error: BaseException) -> str | None:
    if not isinstance(error, ModuleNotFoundError):
        return None
    return f"the module {error.name} is missing on this computer"
