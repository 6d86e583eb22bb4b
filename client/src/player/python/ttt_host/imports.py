"""Lets a student's file import its helpers, while no file beside it hides a library."""

import __future__

import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType

# The standard library tries to import these, to find out which system it runs on.
OTHER_SYSTEMS_MODULES = {
    *("msvcrt", "nt", "winreg", "_winapi", "_winreg"),
    *("fcntl", "grp", "posix", "pwd", "termios"),
    *("java", "org"),
}


def folders_of(path: Path) -> "list[Path]":
    """Where the file's helpers may lie.

    That is beside it, beside its target if it is a link, and at the top of its private copy.
    """
    private_copy = os.environ.get("TTT_PRIVATE_COPY")
    folders = [path.resolve().parent, path.parent]
    if private_copy:
        folders.append(Path(private_copy))
    return list(dict.fromkeys(folders))


def compile_flags(text: str) -> int:
    """As from 3.14 on, annotations are not evaluated, unless the file seems to look at them.

    So `int | None`, or a class that names itself, also loads in 3.9.
    """
    reads_annotations = re.search(r"__annotations__|\.annotation\b|\bfields\(", text)
    return 0 if reads_annotations else __future__.annotations.compiler_flag


class HelperLoader(SourceFileLoader):
    def __init__(self, name: str, path: str, run: "Callable[[str, ModuleType], object]") -> None:
        super().__init__(name, path)
        self.run = run

    def exec_module(self, module: ModuleType) -> None:
        self.run(decode_source(self.get_data(self.path)), module)


class LibrariesFirst:
    """Looks in the student's folders last, wherever they stand in `sys.path`."""

    def __init__(self, path: Path, run: "Callable[[str, ModuleType], object]") -> None:
        # A class may also be graded from inside its folder, with that in PYTHONPATH.
        self.folders = {os.path.realpath(folder) for folder in [*folders_of(path), Path()]}
        self.run = run

    def find_spec(
        self, name: str, package_folders: "Sequence[str] | None", _target: object = None
    ) -> "ModuleSpec | None":
        if package_folders is not None:
            return None
        libraries = [folder for folder in sys.path if os.path.realpath(folder) not in self.folders]
        library = PathFinder.find_spec(name, libraries)
        if library and library.has_location:
            return library
        helper = PathFinder.find_spec(name)
        if helper and isinstance(helper.loader, SourceFileLoader):
            if name in OTHER_SYSTEMS_MODULES:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            helper.loader = HelperLoader(name, helper.loader.path, self.run)
        return helper


def allow_helpers(path: Path, run: "Callable[[str, ModuleType], object]") -> None:
    """`run` is given the text and the new module of each helper that is imported."""
    sys.meta_path.insert(sys.meta_path.index(PathFinder), LibrariesFirst(path, run))
    # They come first, as when the file is run by hand, since files read sys.path[0].
    sys.path[:0] = [str(folder) for folder in folders_of(path)]
