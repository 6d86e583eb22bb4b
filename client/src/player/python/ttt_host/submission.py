"""Loads a student's file in the same way, whatever lies beside it and whichever Python this is."""

import __future__

import os
import sys
from pathlib import Path
from types import ModuleType


def folders_of(path: Path) -> "list[Path]":
    """Where the file's helpers may lie. If the file is a link, there are two such folders."""
    return list(dict.fromkeys([path.resolve().parent, path.parent]))


def run(path: Path, module_name: str) -> ModuleType:
    """Runs the file as the main module, where pickle and multiprocessing look for its names."""
    # Last, so that a classmate's random.py hides no library.
    sys.path.extend(str(folder) for folder in folders_of(path))
    sys.argv = [str(path)]
    # It was set for the host's own start. A script that the file starts needs its folder.
    os.environ.pop("PYTHONSAFEPATH", None)

    module = ModuleType(module_name)
    module.__file__ = str(path)
    sys.modules[module_name] = module
    sys.modules["__main__"] = module
    start_workers_by_forking()

    # Annotations are not evaluated, as from 3.14 on, so that `int | None` also loads in 3.9.
    lazy_annotations = __future__.annotations.compiler_flag
    exec(compile(path.read_bytes(), str(path), "exec", lazy_annotations), vars(module))
    return module


def start_workers_by_forking() -> None:
    """Keeps what was the default on Linux until 3.14, under which workers see the file's state."""
    if sys.platform == "linux" and sys.version_info >= (3, 14):
        import multiprocessing

        # `set_start_method` works only once, and the file may want to call it.
        defaults = multiprocessing.context._default_context
        defaults._default_context = multiprocessing.get_context("fork")
