"""Parses a file into cells. A notebook has many, and a plain file is one."""

from __future__ import annotations

import ast
import json
import os
import re
from typing import Any, NamedTuple

from ttt_host.refusal import Confidence, Refusal

# What follows one of these is Python. Other cell magics hold other languages.
PYTHON_CELL_MAGIC = re.compile(r"\s*%%(time|timeit|capture|prun|writefile|file)\b.*")
# A line for IPython or for the shell, such as `%matplotlib inline`, `files = !ls` or `?print`.
MAGIC_LINE = re.compile(
    r"^([ \t]*)(?:(?:\w+ *= *)?[%!?] ?[A-Za-z./]|pip3? install |[\w.]+\?\??$).*", re.MULTILINE
)
# This one runs the rest of its line.
TIMED_LINE = re.compile(r"^([ \t]*(?:\w+ *= *)?)%time +", re.MULTILINE)


class Cell(NamedTuple):
    # What tracebacks call it.
    filename: str
    # What notes put before a line's number, such as "cell 3, ".
    label: str
    text: str

    def parse(self) -> list[ast.stmt]:
        return ast.parse(self.text, self.filename).body


def read_cells(text: str, filename: str) -> list[Cell]:
    if not filename.lower().endswith(".ipynb"):
        return [Cell(filename, "", text)]
    if not text.lstrip().startswith("{"):
        return [Cell(filename, "", as_python(text))]
    return [
        Cell(f"{filename}[cell {number}]", f"cell {number}, ", as_python(source))
        for number, source in enumerate(code_of_notebook(text, filename), start=1)
    ]


def code_of_notebook(text: str, filename: str) -> list[str]:
    try:
        notebook: Any = json.loads(text)
        # Until version 4, cells were in worksheets and their code was called `input`.
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        code = [cell for cell in cells if cell["cell_type"] == "code"]
        return ["".join(cell.get("source", cell.get("input", ""))) for cell in code]
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        cause = error if isinstance(error, ValueError) else "it has no list of cells"
        damage = f"{os.path.basename(filename)}: the notebook is damaged ({cause})"
        raise Refusal(
            f"{damage}; save it again, or hand in a .py file", Confidence.LIKELY
        ) from None


def as_python(source: str) -> str:
    """The cell as IPython would run it, less what is not Python. Each line keeps its number."""
    magic = PYTHON_CELL_MAGIC.match(source)
    if magic:
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    elif source.lstrip().startswith("%%"):
        return ""
    # A line that goes on from the one before may begin with `%` too, so sound code is left alone.
    if is_python(source):
        return source
    source = MAGIC_LINE.sub(r"\1pass", TIMED_LINE.sub(r"\1", source))
    first_line = re.search(r"^([ \t]*)[^\s#]", source, re.MULTILINE)
    stray_space = first_line[1] if first_line else ""
    return re.sub(f"^{stray_space}", "", source, flags=re.MULTILINE)


def is_python(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError):
        return False
    return True
