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

Player = Callable[[list[list[int]], int], object]
Reply = dict[str, object]

PRINTED_LIMIT = 300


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
    own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    place = f":{own[-1].lineno} (in {own[-1].name})" if own else ""
    return f"{path.name}{place}: {kind}: {error}"[:500]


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


def whole_numbers(values: Sequence[object]) -> "list[int] | None":
    """The values as small integers, if they all are. NumPy's integers count too."""
    whole = [operator.index(n) for n in values if hasattr(n, "__index__")]
    if len(whole) == len(values) and all(abs(n) < 1000 for n in whole):
        return whole
    return None


def is_sequence(value: object, length: int) -> bool:
    return isinstance(value, (list, tuple)) and len(value) == length


def shape_of(value: object) -> Reply:
    """What kind of value a function gave instead of a move, which points to its mistake."""
    if value is None:
        return {"shape": "nothing"}
    if not isinstance(value, (list, tuple)):
        return {"shape": "other"}
    if len(value) == 9 or (len(value) == 3 and all(is_sequence(row, 3) for row in value)):
        return {"shape": "board"}
    if len(value) > 2 and (numbers := whole_numbers(value[:2])):
        return {"shape": "pair", "numbers": numbers}
    return {"shape": "other"}


def as_reply(value: object) -> Reply:
    if isinstance(value, str):
        return {"type": "text", "value": value[:120]}
    if isinstance(value, (list, tuple)) and len(value) == 2 and (square := whole_numbers(value)):
        return {"type": "move", "square": square}
    return {"type": "other", "value": reprlib.repr(value)[:120], **shape_of(value)}


def main() -> None:
    path = Path(sys.argv[1]).absolute()
    name = sys.argv[2]
    seed = int(sys.argv[3])
    sys.argv = [str(path)]

    # The function gets neither end of the conversation.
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
        *cells, me = map(int, request.strip())
        try:
            reply = as_reply(player([cells[:3], cells[3:6], cells[6:]], me))
        except (Exception, SystemExit) as error:
            reply = {"type": "crash", "error": describe(error, path)}
        send(reply)


if __name__ == "__main__":
    main()
