"""Runs a Python function of (board, me) for ttt-client, which keeps the time.

Arguments: the file, the function's name and a seed.
In: a line a move, with nine cells and `me` as digits.
Out: a line of JSON for the file, and one for each move.
"""

import importlib.machinery
import importlib.util
import io
import json
import operator
import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Player = Callable[[list[list[int]], int], object]
Reply = dict[str, object]

# How many characters are kept of what a function prints, raises and returns.
PRINTED_LIMIT = 300
ERROR_LIMIT = 500
VALUE_LIMIT = 120

# A larger number is no attempt at a row or a column.
LARGEST_NUMBER = 999

# A value may hold itself, so it is searched only this deep.
DEEPEST_NESTING = 6


class Printed(io.TextIOBase):
    """Keeps the start of what the function prints."""

    text = ""

    def write(self, text: str) -> int:
        self.text += text[: PRINTED_LIMIT - len(self.text)]
        return len(text)

    def reconfigure(self, **_: object) -> None:
        """Files call this on sys.stdout to choose an encoding."""

    def take(self) -> str:
        text = self.text
        self.text = ""
        return text


def describe(error: BaseException, path: Path) -> str:
    """Like "bot.py:7 (in play): IndexError: list index out of range"."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"{path.name}:{error.lineno}: {kind}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    own_frames = [frame for frame in frames if frame.filename == str(path)]
    place = path.name
    if own_frames:
        innermost = own_frames[-1]
        place += f":{innermost.lineno} (in {innermost.name})"
    description = f"{place}: {kind}: {error}"
    return description[:ERROR_LIMIT]


def load(path: Path, name: str) -> Player:
    """Imports the file, so that its `if __name__ == "__main__"` part does not run."""
    sys.path.insert(0, str(path.parent))
    loader = importlib.machinery.SourceFileLoader("submission", str(path))
    spec = importlib.machinery.ModuleSpec(loader.name, loader, origin=str(path))
    spec.has_location = True
    module = importlib.util.module_from_spec(spec)
    sys.modules[loader.name] = module
    loader.exec_module(module)
    player: Player | None = getattr(module, name, None)
    if not callable(player):
        raise TypeError(f"the file defines no function {name}")
    return player


def small_number(value: Any) -> "int | None":
    """The value as a small whole number, if it is one. NumPy's integers count too."""
    try:
        number = operator.index(value)
    except TypeError:
        return None
    return number if abs(number) <= LARGEST_NUMBER else None


def items(value: object) -> Sequence[object]:
    """The items of a list or a tuple. Any other value has none."""
    return value if isinstance(value, (list, tuple)) else []


def two_numbers(values: Sequence[object]) -> "list[int] | None":
    if len(values) != 2:
        return None
    row = small_number(values[0])
    col = small_number(values[1])
    if row is None or col is None:
        return None
    return [row, col]


def leading_numbers(value: object) -> "list[int] | None":
    """The two numbers that a value begins with, as in `(1, 2, score)` or `((1, 2), score)`."""
    for _ in range(DEEPEST_NESTING):
        values = items(value)
        if not values:
            return None
        numbers = two_numbers(values[:2])
        if numbers is not None:
            return numbers
        value = values[0]
    return None


def is_board(value: object) -> bool:
    """Whether it is nine cells, flat or in three rows."""
    cells = items(value)
    if len(cells) == 3 and all(len(items(row)) == 3 for row in cells):
        cells = [cell for row in cells for cell in items(row)]
    return len(cells) == 9 and all(small_number(cell) in (0, 1, 2) for cell in cells)


def shape_of(value: object) -> Reply:
    """What kind of value a function gave instead of a move, which points to its mistake."""
    if value is None:
        return {"shape": "nothing"}
    if is_board(value):
        return {"shape": "board"}
    numbers = leading_numbers(value)
    if numbers is not None:
        return {"shape": "pair", "numbers": numbers}
    return {"shape": "other"}


def as_reply(value: object) -> Reply:
    if isinstance(value, str):
        return {"type": "text", "value": value[:VALUE_LIMIT]}
    square = two_numbers(items(value))
    if square is not None:
        return {"type": "move", "square": square}
    return {"type": "other", "value": reprlib.repr(value)[:VALUE_LIMIT], **shape_of(value)}


def main() -> None:
    path = Path(sys.argv[1]).absolute()
    name = sys.argv[2]
    seed = int(sys.argv[3])
    sys.argv = [str(path)]

    # The requests and replies move to descriptors of their own, where the function's input() and
    # print() cannot reach them.
    requests = os.fdopen(os.dup(0))
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    printed = Printed()
    sys.stdout = printed

    def send(reply: Reply) -> None:
        # A lone surrogate would not be JSON that the client reads.
        line = json.dumps({**reply, "printed": printed.take()}, ensure_ascii=False)
        replies.buffer.write(line.encode(errors="replace") + b"\n")
        replies.flush()

    random.seed(seed)
    try:
        player = load(path, name)
    except (Exception, SystemExit) as error:
        send({"type": "refused", "error": describe(error, path)})
        return
    send({"type": "ready"})

    for request in requests:
        digits = [int(digit) for digit in request.strip()]
        board = [digits[0:3], digits[3:6], digits[6:9]]
        me = digits[9]
        try:
            reply = as_reply(player(board, me))
        except (Exception, SystemExit) as error:
            reply = {"type": "crash", "error": describe(error, path)}
        send(reply)


if __name__ == "__main__":
    main()
