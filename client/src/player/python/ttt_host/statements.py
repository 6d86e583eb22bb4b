"""A file's top-level statements, each compiled by itself, and which of them the player needs."""

from __future__ import annotations
import __future__

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType
from typing import NamedTuple

from ttt_host.cells import Cell
from ttt_host.imports import compile_flags
from ttt_host.interrupts import add_guards
from ttt_host.names import ASKS_FOR_INPUT, OPENS_A_WINDOW, WRITES_FILES
from ttt_host.outline import Outline, Usage, usage_of

# A chain of a thousand `elif`s is as many levels deep.
DEEPEST_CODE = 10_000


class Statement(NamedTuple):
    cell: Cell
    node: ast.stmt
    code: CodeType
    # Of the statement and all that it calls.
    usage: Usage

    def is_game(self) -> bool:
        return bool(self.usage.words & (ASKS_FOR_INPUT | OPENS_A_WINDOW))

    def is_check(self) -> bool:
        """Whether it is an `assert` or a `print`, with which a student tries something out."""
        call = self.node.value if isinstance(self.node, ast.Expr) else None
        is_print = isinstance(call, ast.Call) and getattr(call.func, "id", None) == "print"
        return is_print or isinstance(self.node, ast.Assert)


def compile_statements(cells: list[Cell]) -> tuple[Outline, list[Statement]]:
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual_limit, DEEPEST_CODE))
    try:
        parsed = [(cell, node) for cell in cells for node in nodes_of(cell)]
        outline = Outline(node for _, node in parsed if not is_main_block(node))
        flags = compile_flags("".join(cell.text for cell in cells))
        statements = []
        for cell, node in parsed:
            flags |= future_flags(node)
            usage = outline.reach(usage_of(node))
            add_guards(node)
            code = compile(ast.Module([node], []), cell.filename, "exec", flags, dont_inherit=True)
            statements.append(Statement(cell, node, code, usage))
        return outline, statements
    finally:
        sys.setrecursionlimit(usual_limit)


def nodes_of(cell: Cell) -> Iterator[ast.stmt]:
    for node in cell.parse():
        if isinstance(node, ast.Import):
            # In `import os, pygame` the first can be had without the second.
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        else:
            yield node


def future_flags(node: ast.stmt) -> int:
    """Each statement is compiled by itself, so such an import must be passed on to the others."""
    if not isinstance(node, ast.ImportFrom) or node.module != "__future__":
        return 0
    features = [getattr(__future__, name.name, None) for name in node.names]
    return sum({feature.compiler_flag for feature in features if feature})


def is_main_block(node: ast.stmt) -> bool:
    if not isinstance(node, ast.If) or node.orelse or not isinstance(node.test, ast.Compare):
        return False
    sides = [node.test.left, *node.test.comparators]
    words = {getattr(side, "id", None) or getattr(side, "value", None) for side in sides}
    return words == {"__name__", "__main__"} and isinstance(node.test.ops[0], ast.Eq)


def find_needed(statements: list[Statement], player: Usage, folder: Path) -> list[bool]:
    """For each statement, whether it may change something that the `player` depends on."""
    changeable = {
        name for it in statements if binds_data(it.node, folder) for name in it.usage.binds
    }
    used = set(player.reads)
    needed = []
    for statement in reversed(statements):
        usage = statement.usage
        if statement.is_game() and not isinstance(statement.node, ast.Assign):
            # A game fills the player's own cache, which the player can do without it.
            is_needed = bool(usage.alters & (used - player.changes()))
        else:
            changed = usage.changes() | (usage.passes & changeable)
            # A file that it writes may be one that the player reads.
            is_needed = bool(changed & used or usage.words & WRITES_FILES)
        is_needed = is_needed or any(map(is_declaration, ast.walk(statement.node)))
        if is_needed:
            used |= usage.reads
        needed.append(is_needed)
    return needed[::-1]


def binds_data(node: ast.stmt, folder: Path) -> bool:
    """Whether a call could change what it binds. No call changes a constant, a function or a library."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        module = getattr(node, "module", None) or node.names[0].name
        return (folder / f"{module}.py").exists()
    if isinstance(node, ast.Assign):
        values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
        return not all(isinstance(value, ast.Constant) for value in values)
    return not isinstance(node, ast.FunctionDef)


def is_declaration(node: ast.AST) -> bool:
    return isinstance(node, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef))
