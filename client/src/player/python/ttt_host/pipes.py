"""The function host's lines to and from the client."""

from __future__ import annotations

import contextlib
import json
import os
import sys
from collections.abc import Iterator


class Pipes:
    def __init__(self) -> None:
        """Moves the requests and replies to where the student's stdin and stdout cannot reach."""
        self.requests = os.fdopen(os.dup(0), "rb")
        self.replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def positions(self) -> Iterator[list[int]]:
        """The digits of each request."""
        zero = ord("0")
        for line in self.requests:
            yield [digit - zero for digit in line.rstrip()]

    def send(self, line: bytes) -> None:
        # What was printed goes first, so that it is told with this reply. The file may have
        # replaced or closed any of these.
        for stream in (sys.stdout, sys.__stdout__, sys.stderr):
            with contextlib.suppress(Exception):
                if stream:
                    stream.flush()
        self.replies.write(line)
        self.replies.flush()


def as_line(reply: dict[str, object]) -> bytes:
    # A lone surrogate would not be JSON that the client reads.
    return json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n"
