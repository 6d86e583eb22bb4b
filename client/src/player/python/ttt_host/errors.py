"""Puts an exception into words, with the student's own files and lines, and nobody's paths."""

from __future__ import annotations

import os
import re
import sys
import traceback
from pathlib import Path

from ttt_host.imports import folders_of

PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"

LONGEST_DESCRIPTION = 500

# The teacher's adapter is compiled under its file's name, in this folder that does not exist.
ADAPTER_FOLDER = Path("/ttt-adapter")


def describe(error: BaseException, path: Path) -> str:
    """Like "bot.py:7 (in play): IndexError: list index out of range"."""
    folders = folders_of(path)
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        file = own_file(error.filename, folders)
        if file:
            return f"{file}:{error.lineno}: {kind}: {error.msg}"
    parts = [place_of(error, path), kind, message(error, folders)]
    description = ": ".join(filter(None, parts))
    return description[:LONGEST_DESCRIPTION] + hidden_helper_hint(description, folders)


def place_of(error: BaseException, path: Path) -> str:
    """Like "bot.py:7 (in play)"."""
    places = own_places(error, path)
    return places[-1] if places else path.name


def was_raised_by_adapter(error: BaseException) -> bool:
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    return bool(files) and Path(files[-1]).parent == ADAPTER_FOLDER


def own_places(error: BaseException, path: Path) -> list[str]:
    """The calls in the student's files that led to the error, outermost first."""
    folders = folders_of(path)
    calls = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    # Endless recursion has a thousand calls, but in few files.
    files = {name: own_file(name, folders) for name in {code.co_filename for code, _ in calls}}
    return [
        f"{files[code.co_filename]}:{line} (in {code.co_name})"
        for code, line in calls
        if files[code.co_filename]
    ]


def own_file(filename: str, folders: list[Path]) -> str | None:
    """The file's name within the student's folder, unless it belongs to Python or a library."""
    file = Path(filename)
    if file.parent == ADAPTER_FOLDER:
        return f"the adapter {file.name}"
    if "site-packages" in file.parts or Path(os.__file__).parent in file.parents:
        return None
    for folder in folders:
        if folder in file.parents:
            return str(file.relative_to(folder))
    return None


def message(error: BaseException, folders: list[Path]) -> str:
    try:
        text = str(error)
    except Exception:
        return "its message cannot be printed"
    for folder in folders:
        prefix = f"{folder}{os.sep}"
        # An OSError doubles the backslashes of a path on Windows.
        text = text.replace(prefix, "").replace(prefix.replace("\\", "\\\\"), "")
    if isinstance(error, ImportError):
        # It ends with the path of the library.
        text = text.replace(f"({error.path})", "(a library)")
    return text


def hidden_helper_hint(description: str, folders: list[Path]) -> str:
    """Explains a name that is missing because a library was imported in place of a helper."""
    found = re.search(r"(?:from|module) '(\w+)' (?:\(|has no attribute)", description)
    if not found or not any((folder / f"{found[1]}.py").exists() for folder in folders):
        return ""
    if own_file(getattr(sys.modules.get(found[1]), "__file__", None) or "", folders):
        return ""
    return f"; a library is called {found[1]}, so a helper of yours needs another name"
