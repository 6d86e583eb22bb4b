"""Runs a file a statement at a time, and leaves out what would keep it from loading."""

from __future__ import annotations

import ast
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ttt_host.cells import Cell, read_cells
from ttt_host.errors import describe
from ttt_host.interrupts import AsksForInput, Interrupts, OutOfTime
from ttt_host.isolation import Isolation
from ttt_host.left_out import Kind, LeftOut, cause_of, missing_module
from ttt_host.names import OPENS_A_WINDOW, defined_names, is_an_aside
from ttt_host.outline import Outline, Usage
from ttt_host.statements import Statement, compile_statements, find_needed, is_main_block

SECONDS_IF_NEEDED = 30
# For the first statements that the player does not need, and for those after they have used it up.
SECONDS_IF_NOT_NEEDED = (0.2, 0.1, 0.02)


class LoadedFile(NamedTuple):
    module: ModuleType
    outline: Outline
    left_out: list[LeftOut]


class Loader:
    """Runs the student's file, and each helper that it imports."""

    def __init__(
        self,
        path: Path,
        wanted: set[str],
        may_be_player: Callable[[Outline, str], bool],
        isolation: Isolation,
    ) -> None:
        """`wanted` are the names that the teacher or the adapter asks for."""
        self.path = path
        self.wanted = wanted
        self.may_be_player = may_be_player
        self.isolation = isolation
        self.files: list[LoadedFile] = []
        self.left_out: list[LeftOut] = []
        self.interrupts = Interrupts(lambda error: cause_of(error, self.left_out) is not None)
        self.times_cut_short = 0

    def run(self, text: str, module: ModuleType) -> LoadedFile:
        is_helper = bool(self.files)
        prefix = f"{os.path.basename(str(module.__file__))}, " if is_helper else ""
        cells = read_cells(text, str(module.__file__))
        outline, statements = compile_statements([cell for cell in cells if self.keeps(cell)])
        file = LoadedFile(module, outline, [])
        self.files.append(file)

        if is_helper:
            # Any of its names may be what it was imported for.
            wanted = {name for statement in statements for name in statement.usage.binds}
        else:
            wanted = self.wanted | set(filter(partial(self.may_be_player, outline), outline.bodies))
        needed = find_needed(statements, outline.reach_of(wanted), self.path.parent)
        for statement, is_needed in zip(statements, needed):
            result = self.run_statement(statement, module, is_needed=is_needed)
            if result:
                line = statement.node.lineno
                place = f"{prefix}{statement.cell.label}line {line}"
                first_line = statement.cell.text.split("\n")[line - 1]
                left_out = LeftOut(place, first_line, *result, statement.usage)
                file.left_out.append(left_out)
                self.left_out.append(left_out)
            else:
                outline.completed.append(statement.usage)
        return file

    def keeps(self, cell: Cell) -> bool:
        """A notebook runs on after a cell of scribbles, but one with a function may be the player."""
        if not cell.label or not all(map(is_an_aside, defined_names(cell.text))):
            return True
        try:
            cell.parse()
        except SyntaxError as error:
            place = f"{cell.label}line {error.lineno}"
            reason = f"its cell is not Python ({error.msg})"
            self.left_out.append(LeftOut(place, error.text or "", Kind.FAILED, reason, Usage()))
            return False
        return True

    def run_statement(
        self, statement: Statement, module: ModuleType, *, is_needed: bool
    ) -> tuple[Kind, str] | None:
        """Returns why the statement was left out, if it was."""
        if is_main_block(statement.node):
            return Kind.MAIN, "it runs only when the file is run by hand"
        # An object that the player needs may have a method that opens one, and never call it.
        makes_needed_value = is_needed and isinstance(statement.node, ast.Assign)
        if statement.usage.words & OPENS_A_WINDOW and not makes_needed_value:
            return Kind.GAME, "it opens a window"
        seconds = SECONDS_IF_NEEDED if is_needed else self.seconds_if_not_needed()
        try:
            self.interrupts.call_within(seconds, partial(exec, statement.code, vars(module)))
        except AsksForInput:
            return Kind.GAME, "it asks for input"
        except OutOfTime:
            if is_needed:
                return Kind.FAILED, f"it was still running after {seconds} seconds"
            self.times_cut_short += 1
            return Kind.CUT_SHORT, "it ran on, and the player does not seem to need it"
        except SystemExit:
            return Kind.GAME, "it ends the program"
        except BaseException as error:
            if isinstance(error, SyntaxError) and error.filename != "<string>":
                # It is in a helper, and no less grave there.
                raise
            is_harmless = statement.is_game() or statement.is_check()
            return Kind.GAME if is_harmless else Kind.FAILED, self.explain(error)
        return None

    def seconds_if_not_needed(self) -> float:
        return SECONDS_IF_NOT_NEEDED[min(self.times_cut_short, len(SECONDS_IF_NOT_NEEDED) - 1)]

    def explain(self, error: BaseException) -> str:
        cause = cause_of(error, self.left_out)
        if cause:
            return f"it needs {cause.place}, where {cause.reason}"
        return missing_module(error) or describe(error, self.path)
