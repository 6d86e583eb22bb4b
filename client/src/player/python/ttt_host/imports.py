"""Lets a student's file import its helpers, while no file beside it hides a library."""

import __future__

import os
import re
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType

# The standard library tries to import these, to find out whether it runs on Windows or in Java.
OTHER_SYSTEMS_MODULES = {"msvcrt", "nt", "winreg", "_winapi", "_winreg", "java", "org"}


def folders_of(path: Path) -> "list[Path]":
    """Where the file's helpers may lie. If the file is a link, there are two such folders."""
    return list(dict.fromkeys([path.resolve().parent, path.parent]))


def compile_file(path: str) -> CodeType:
    """As from 3.14 on, annotations are not evaluated, unless the file seems to look at them.

    So `int | None`, or a class that names itself, also loads in 3.9.
    """
    source = Path(path).read_bytes()
    reads_annotations = re.search(rb"__annotations__|\.annotation\b|\bfields\(", source)
    flags = 0 if reads_annotations else __future__.annotations.compiler_flag
    code: CodeType = compile(source, path, "exec", flags)
    return code


class HelperLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile_file(self.path)


class LibrariesFirst:
    """Looks in the student's folders last, wherever they stand in `sys.path`."""

    def __init__(self, path: Path) -> None:
        # A class may also be graded from inside its folder, with that in PYTHONPATH.
        self.folders = {os.path.realpath(folder) for folder in [*folders_of(path), Path()]}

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
            helper.loader = HelperLoader(name, helper.loader.path)
        return helper


def allow_helpers(path: Path) -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), LibrariesFirst(path))
    # They come first, as when the file is run by hand, since files read sys.path[0].
    sys.path[:0] = [str(folder) for folder in folders_of(path)]
