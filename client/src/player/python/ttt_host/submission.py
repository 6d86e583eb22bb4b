"""Sets a student's file up in the same way, whatever lies beside it and whichever Python this is."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from ttt_host.imports import allow_helpers
from ttt_host.semaphores import keep_semaphores_in_memory


def main_module(path: Path, name: str, run: Callable[[str, ModuleType], object]) -> ModuleType:
    """Makes the file's module, still empty, where pickle and multiprocessing look for its names.

    Its helpers will be run by `run`.
    """
    if os.environ.get("TTT_CONFINED"):
        keep_semaphores_in_memory()
    start_workers_by_forking()
    allow_helpers(path, run)
    sys.argv = [str(path)]
    # It was set for the host's own start. A script that the file starts needs its folder.
    os.environ.pop("PYTHONSAFEPATH", None)

    module = ModuleType(name)
    module.__file__ = str(path)
    sys.modules[name] = module
    sys.modules["__main__"] = module
    return module


def start_workers_by_forking() -> None:
    """Keeps what was the default on Linux until 3.14, under which workers see the file's state."""
    if sys.platform == "linux" and sys.version_info >= (3, 14):
        import multiprocessing

        # `set_start_method` works only once, and the file may want to call it.
        defaults = multiprocessing.context._default_context
        defaults._default_context = multiprocessing.get_context("fork")
