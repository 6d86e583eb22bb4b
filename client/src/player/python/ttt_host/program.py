"""Runs a file as a script that reads invitations and prints squares.

The argument is the file.
"""

import builtins
import sys
from pathlib import Path

from ttt_host.errors import PYTHON, describe, own_places
from ttt_host.submission import run

# How many of the calls that led to an error are shown.
MOST_CALLS = 5


def send_prompts_to_stderr() -> None:
    """On stdout, the prompt of `input("Board? ")` would stand in front of the answer."""
    read_line = builtins.input

    def prompted_input(prompt: object = "") -> str:
        if prompt:
            print(prompt, file=sys.stderr)
        return read_line()

    builtins.input = prompted_input


def report(error: Exception, path: Path) -> None:
    print(f"Traceback ({PYTHON}, most recent call last):", file=sys.stderr)
    for place in own_places(error, path)[-MOST_CALLS:]:
        print(f"  {place}", file=sys.stderr)
    print(describe(error, path), file=sys.stderr)


def main() -> None:
    path = Path(sys.argv[1]).absolute()
    send_prompts_to_stderr()
    try:
        run(path, "__main__")
    except Exception as error:
        report(error, path)
        sys.exit(1)
