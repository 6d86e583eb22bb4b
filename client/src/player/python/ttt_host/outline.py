"""Which of a file's global names each part of it uses, as far as that shows without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterable

# Methods of lists, dictionaries and sets that change them.
CHANGING_METHODS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "reverse"}
CHANGING_METHODS |= {"update", "setdefault", "add", "discard"}

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Usage:
    """What some code does with global names."""

    def __init__(self) -> None:
        self.reads: set[str] = set()
        self.binds: set[str] = set()
        # Those whose value it changes, as in `table[key] = 1`.
        self.alters: set[str] = set()
        # Those whose value a call may change, as in `fill(table)` or `agent.train()`.
        self.passes: set[str] = set()
        # All names and attributes, whether global or not.
        self.words: set[str] = set()
        # The short strings that it holds.
        self.strings: set[str] = set()

    def add(self, other: Usage, less: Iterable[str] = ()) -> None:
        self.reads |= other.reads.difference(less)
        self.binds |= other.binds.difference(less)
        self.alters |= other.alters.difference(less)
        self.passes |= other.passes.difference(less)
        self.words |= other.words
        self.strings |= other.strings

    def changes(self) -> set[str]:
        return self.binds | self.alters

    def may_change(self) -> set[str]:
        return self.binds | self.alters | self.passes


class Outline:
    """The functions and classes of one file."""

    def __init__(self, statements: Iterable[ast.stmt]) -> None:
        # Of a name that is defined twice, the last counts.
        self.definitions: dict[str, ast.AST] = {}
        for statement in statements:
            self.definitions.update(definitions_in(statement))
        self.bodies = {name: usage_inside(node) for name, node in self.definitions.items()}
        # The reach of each top-level statement that has run to its end.
        self.completed: list[Usage] = []

    def reach(self, usage: Usage) -> Usage:
        """`usage`, with that of all the functions and classes that it leads to."""
        whole = Usage()
        whole.add(usage)
        seen: set[str] = set()
        while True:
            new = whole.reads.intersection(self.bodies) - seen
            if not new:
                return whole
            seen |= new
            for name in new:
                whole.add(self.bodies[name])

    def reach_of(self, names: Iterable[str]) -> Usage:
        usage = Usage()
        usage.reads.update(names)
        return self.reach(usage)

    def reach_with_set_up(self, name: str) -> Usage:
        """A function that fills the player's table is a part of it, though it never calls that."""
        usage = self.reach_of([name])
        variables = usage.reads.difference(self.bodies)
        for statement in self.completed:
            if statement.changes() & variables:
                usage.reads |= statement.reads.intersection(self.bodies)
        return usage


def definitions_in(node: ast.AST) -> dict[str, ast.AST]:
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        return {node.name: node}
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return {target.id: node.value for target in node.targets if isinstance(target, ast.Name)}
    found: dict[str, ast.AST] = {}
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.stmt, ast.ExceptHandler)):
            found.update(definitions_in(child))
    return found


def usage_of(statement: ast.stmt) -> Usage:
    """What a top-level statement does when it runs. A definition does nothing but bind its name."""
    usage = Usage()
    if isinstance(statement, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        usage.binds.add(statement.name)
    else:
        collect(statement, usage)
    return usage


def usage_inside(scope: ast.AST) -> Usage:
    """What a function, a class or a comprehension does with names that are not its own."""
    inside = Usage()
    for child in ast.iter_child_nodes(scope):
        collect(child, inside)
    declared = {
        name for node in ast.walk(scope) if isinstance(node, ast.Global) for name in node.names
    }
    own = inside.binds - declared
    usage = Usage()
    usage.add(inside, less=own)
    # A method does not hide the function of the same name.
    if isinstance(scope, ast.ClassDef):
        usage.reads |= inside.reads
    return usage


def collect(node: ast.AST, usage: Usage) -> None:
    if isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
        usage.add(usage_inside(node))
        usage.binds.update([node.name] if hasattr(node, "name") else [])
        return
    note(node, usage)
    for child in ast.iter_child_nodes(node):
        collect(child, usage)


def note(node: ast.AST, usage: Usage) -> None:
    if isinstance(node, ast.Constant):
        if isinstance(node.value, str) and len(node.value) <= 10:
            usage.strings.add(node.value)
    elif isinstance(node, ast.Name):
        usage.words.add(node.id)
        (usage.reads if isinstance(node.ctx, ast.Load) else usage.binds).add(node.id)
    elif isinstance(node, (ast.Attribute, ast.Subscript)):
        if isinstance(node, ast.Attribute):
            usage.words.add(node.attr)
        if not isinstance(node.ctx, ast.Load):
            usage.alters.update(root_name(node))
    elif isinstance(node, ast.Call):
        note_call(node, usage)
    elif isinstance(node, ast.arg):
        usage.binds.add(node.arg)
    elif isinstance(node, ast.alias):
        usage.binds.add(node.asname or node.name.partition(".")[0])


def note_call(call: ast.Call, usage: Usage) -> None:
    if isinstance(call.func, ast.Attribute):
        is_certain = call.func.attr in CHANGING_METHODS
        (usage.alters if is_certain else usage.passes).update(root_name(call.func))
    usage.passes.update(argument.id for argument in call.args if isinstance(argument, ast.Name))


def root_name(node: ast.expr) -> list[str]:
    """`table` for `table[key].moves`, or nothing where such a chain begins with no name."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
