"""Calls a function of (board, me).

Arguments: the file, the function's name and a seed.
In: a line a move, with nine cells and `me` as digits.
Out: a line of JSON for the file, and one for each move. What the function prints goes to stderr.
"""

from __future__ import annotations

import contextlib
import json
import os
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from ttt_host.errors import PYTHON, describe
from ttt_host.submission import run
from ttt_host.values import as_reply

# Under this name the `if __name__ == "__main__"` part does not run. It is the name that
# multiprocessing's workers give to the main file, so they find its functions.
MODULE_NAME = "__mp_main__"


def load(path: Path, name: str) -> Callable[[list[list[int]], int], object]:
    player: Callable[..., object] | None = getattr(run(path, MODULE_NAME), name, None)
    if not callable(player):
        raise TypeError(f"the file defines no function {name}")
    return player


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the requests and replies to where the function's input() and print() cannot reach."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def send(reply: dict[str, object], replies: BinaryIO) -> None:
    # What was printed goes first, so that it is told with this reply. The file may have replaced
    # or closed any of these.
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        with contextlib.suppress(Exception):
            if stream:
                stream.flush()
    # A lone surrogate would not be JSON that the client reads.
    replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
    replies.flush()


def main() -> None:
    path = Path(sys.argv[1]).absolute()
    name = sys.argv[2]
    random.seed(int(sys.argv[3]))
    requests, replies = take_pipes()

    try:
        player = load(path, name)
    except BaseException as error:
        send({"type": "refused", "error": f"{describe(error, path)} ({PYTHON})"}, replies)
        return
    send({"type": "ready"}, replies)

    for request in requests:
        digits = [int(digit) for digit in request.decode().strip()]
        board = [digits[0:3], digits[3:6], digits[6:9]]
        me = digits[9]
        try:
            reply = as_reply(player(board, me))
        except BaseException as error:
            reply = {"type": "crash", "error": describe(error, path)}
        send(reply, replies)
