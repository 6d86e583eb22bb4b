"""Loads a student's file in the same way, whatever lies beside it and whichever Python this is."""

import os
import sys
from pathlib import Path
from types import ModuleType

from ttt_host.imports import allow_helpers, compile_file


def run(path: Path, module_name: str) -> ModuleType:
    """Runs the file as the main module, where pickle and multiprocessing look for its names."""
    allow_helpers(path)
    sys.argv = [str(path)]
    # It was set for the host's own start. A script that the file starts needs its folder.
    os.environ.pop("PYTHONSAFEPATH", None)

    module = ModuleType(module_name)
    module.__file__ = str(path)
    sys.modules[module_name] = module
    sys.modules["__main__"] = module
    start_workers_by_forking()
    exec(compile_file(str(path)), vars(module))
    return module


def start_workers_by_forking() -> None:
    """Keeps what was the default on Linux until 3.14, under which workers see the file's state."""
    if sys.platform == "linux" and sys.version_info >= (3, 14):
        import multiprocessing

        # `set_start_method` works only once, and the file may want to call it.
        defaults = multiprocessing.context._default_context
        defaults._default_context = multiprocessing.get_context("fork")
