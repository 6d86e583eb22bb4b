"""Runs a file as a script that reads invitations and prints squares.

The argument is the file, and the request is its text, as JSON.
"""

import builtins
import json
import sys
from pathlib import Path
from types import ModuleType

from ttt_host.errors import PYTHON, describe, own_places
from ttt_host.imports import compile_flags
from ttt_host.submission import main_module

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


def run(text: str, module: ModuleType) -> None:
    exec(compile(text, str(module.__file__), "exec", compile_flags(text)), vars(module))


def main(request: str) -> None:
    text = json.loads(request)
    path = Path(sys.argv[1]).absolute()
    send_prompts_to_stderr()
    try:
        run(text, main_module(path, "__main__", run))
    except Exception as error:
        report(error, path)
        sys.exit(1)
