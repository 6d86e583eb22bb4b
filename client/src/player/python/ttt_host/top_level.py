"""Runs a file a statement at a time, and leaves out what would keep it from loading."""

from __future__ import annotations
import __future__

import ast
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from ttt_host.candidates import could_be_called
from ttt_host.cells import Cell, read_cells
from ttt_host.errors import describe
from ttt_host.imports import compile_flags
from ttt_host.interrupts import AsksForInput, Interrupts, OutOfTime, add_guards
from ttt_host.left_out import Kind, LeftOut, cause_of, missing_module
from ttt_host.names import ASKS_FOR_INPUT, OPENS_A_WINDOW, WRITES_FILES, defined_names, is_an_aside
from ttt_host.outline import Outline, Usage, usage_of

SECONDS_IF_NEEDED = 30
# For the first statements that the player does not need, and for those after they have used it up.
SECONDS_IF_NOT_NEEDED = (0.2, 0.1, 0.02)

# A chain of a thousand `elif`s is as many levels deep.
DEEPEST_CODE = 10_000


class Statement(NamedTuple):
    cell: Cell
    node: ast.stmt
    code: CodeType
    # Of the statement and all that it calls.
    usage: Usage


class LoadedFile(NamedTuple):
    module: ModuleType
    outline: Outline
    left_out: list[LeftOut]


class Loader:
    """Runs the student's file, and each helper that it imports."""

    def __init__(self, path: Path, wanted: set[str]) -> None:
        """`wanted` are the names that the teacher or the adapter asks for."""
        self.path = path
        self.wanted = wanted
        self.files: list[LoadedFile] = []
        self.left_out: list[LeftOut] = []
        self.interrupts = Interrupts(lambda error: cause_of(error, self.left_out) is not None)
        self.times_cut_short = 0

    def run(self, text: str, module: ModuleType) -> LoadedFile:
        is_helper = bool(self.files)
        prefix = f"{os.path.basename(str(module.__file__))}, " if is_helper else ""
        cells = read_cells(text, str(module.__file__))
        outline, statements = self.compile(cells)
        file = LoadedFile(module, outline, [])
        self.files.append(file)

        if is_helper:
            # Any of its names may be what it was imported for.
            wanted = {name for statement in statements for name in statement.usage.binds}
        else:
            wanted = self.wanted | set(filter(partial(could_be_called, outline), outline.bodies))
        needed = find_needed(statements, outline.reach_of(wanted), self.variables(statements))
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

    def compile(self, cells: list[Cell]) -> tuple[Outline, list[Statement]]:
        usual_limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(usual_limit, DEEPEST_CODE))
        try:
            parsed = [(cell, node) for cell in cells for node in self.parse(cell)]
            outline = Outline(node for _, node in parsed if not is_main_block(node))
            flags = compile_flags("".join(cell.text for cell in cells))
            statements = []
            for cell, node in parsed:
                if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                    flags |= future_flags(node)
                usage = outline.reach(usage_of(node))
                add_guards(node)
                tree = ast.Module([node], [])
                code = compile(tree, cell.filename, "exec", flags, dont_inherit=True)
                statements.append(Statement(cell, node, code, usage))
            return outline, statements
        finally:
            sys.setrecursionlimit(usual_limit)

    def parse(self, cell: Cell) -> Iterator[ast.stmt]:
        try:
            nodes = cell.parse()
        except SyntaxError as error:
            # A notebook runs on after a cell of scribbles, but one with a function may be the player.
            if not cell.label or not all(map(is_an_aside, defined_names(cell.text))):
                raise
            place = f"{cell.label}line {error.lineno}"
            reason = f"its cell is not Python ({error.msg})"
            self.left_out.append(LeftOut(place, error.text or "", Kind.FAILED, reason, Usage()))
            return
        for node in nodes:
            if isinstance(node, ast.Import):
                # In `import os, pygame` the first can be had without the second.
                yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
            else:
                yield node

    def variables(self, statements: list[Statement]) -> set[str]:
        """The global names that may hold data, as a function or a library does not."""
        names: set[str] = set()
        for statement in statements:
            node = statement.node
            if isinstance(node, (ast.Import, ast.ImportFrom)):
                module = getattr(node, "module", None) or node.names[0].name
                if not self.path.with_name(f"{module}.py").exists():
                    continue
            if not isinstance(node, ast.FunctionDef):
                names |= statement.usage.binds
        return names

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
            is_harmless = is_game(statement) or is_check(statement.node)
            return Kind.GAME if is_harmless else Kind.FAILED, self.explain(error)
        return None

    def seconds_if_not_needed(self) -> float:
        return SECONDS_IF_NOT_NEEDED[min(self.times_cut_short, len(SECONDS_IF_NOT_NEEDED) - 1)]

    def explain(self, error: BaseException) -> str:
        cause = cause_of(error, self.left_out)
        if cause:
            return f"it needs {cause.place}, where {cause.reason}"
        return missing_module(error) or describe(error, self.path)


def find_needed(statements: list[Statement], player: Usage, variables: set[str]) -> list[bool]:
    """For each statement, whether it may change something that the `player` depends on."""
    used = set(player.reads)
    needed = []
    for statement in reversed(statements):
        usage = statement.usage
        if is_game(statement) and not isinstance(statement.node, ast.Assign):
            # A game fills the player's own cache, which the player can do without it.
            is_needed = bool(usage.alters & used - player.changes())
        else:
            # A file that it writes may be one that the player reads.
            data = usage.passes & variables
            is_needed = bool((usage.changes() | data) & used or usage.words & WRITES_FILES)
        is_needed = is_needed or any(map(is_declaration, ast.walk(statement.node)))
        if is_needed:
            used |= usage.reads
        needed.append(is_needed)
    return needed[::-1]


def is_game(statement: Statement) -> bool:
    return bool(statement.usage.words & (ASKS_FOR_INPUT | OPENS_A_WINDOW))


def is_declaration(node: ast.AST) -> bool:
    return isinstance(node, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef))


def is_check(node: ast.stmt) -> bool:
    """Whether it is an `assert` or a `print`, with which a student tries something out."""
    call = node.value if isinstance(node, ast.Expr) else None
    is_print = isinstance(call, ast.Call) and getattr(call.func, "id", None) == "print"
    return is_print or isinstance(node, ast.Assert)


def is_main_block(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If) or node.orelse or not isinstance(node.test, ast.Compare):
        return False
    sides = [node.test.left, *node.test.comparators]
    words = {getattr(side, "id", None) or getattr(side, "value", None) for side in sides}
    return words == {"__name__", "__main__"} and isinstance(node.test.ops[0], ast.Eq)


def future_flags(node: ast.ImportFrom) -> int:
    """Each statement is compiled by itself, so such an import must be passed on to the others."""
    features = [getattr(__future__, name.name, None) for name in node.names]
    return sum({feature.compiler_flag for feature in features if feature})
