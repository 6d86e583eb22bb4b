"""The functions of a file that could be given a board."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from ttt_host.forms import BOOK_FORM, CS50_FORM, OWN_FORM, Form
from ttt_host.names import may_be_me, sounds_like_me
from ttt_host.outline import FUNCTIONS, Outline, Usage


class Candidate(NamedTuple):
    """A function that can be called with a board, or with a board and `me`."""

    name: str
    function: Callable[..., object]
    # The names of those that it is given.
    parameters: list[str]
    # Of the function and all that it calls.
    usage: Usage
    # Values that may be its marks: the global constants that it reads, and then its own strings.
    constants: list[str | None]
    # The form of the common homework that asks for a function of just this name.
    homework: Form | None
    # The teacher has said that this is the player.
    is_named: bool

    def takes_me(self) -> bool:
        return len(self.parameters) == 2

    def calls(self, other: Candidate) -> bool:
        return other.name != self.name and other.name in self.usage.reads

    def uses_letters(self) -> bool:
        return any(constant in ("X", "O", "x", "o") for constant in self.constants)

    def may_have_own_form(self) -> bool:
        """Whether it has ttt's own form unless it fits another, however slow or faulty it is."""
        is_meant_so = self.is_named or self.homework == OWN_FORM
        return is_meant_so and self.takes_me() and not self.uses_letters()


def candidate(
    name: str, module: ModuleType, outline: Outline, *, is_named: bool = False
) -> Candidate | None:
    function = getattr(module, name, None)
    if not callable(function):
        return None
    parameters = parameters_to_give(function, outline.definitions.get(name), is_named=is_named)
    if not parameters or not all(map(may_be_me, parameters[1:])):
        return None
    usage = outline.reach_with_set_up(name)
    values = [vars(module).get(read, 0) for read in sorted(usage.reads)]
    constants = [value for value in values if value is None or isinstance(value, str)]
    constants += sorted(usage.strings, key=lambda text: (not text, text))
    homework = homework_form(name, parameters, outline)
    return Candidate(name, function, parameters, usage, constants, homework, is_named)


def parameters_to_give(
    function: Callable[..., object], definition: ast.AST | None, *, is_named: bool
) -> list[str]:
    """The board, and `me` if it takes that. There are none if it needs anything else."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return ["board", "me"]
    parameters = list(signature.parameters.values())
    if any(parameter.kind is parameter.VAR_POSITIONAL for parameter in parameters[:2]):
        # A decorator hides the function's own parameters.
        required = required_parameters(definition) if isinstance(definition, FUNCTIONS) else []
        return (required or ["board", "me"]) if len(required) <= 2 else []
    counts = [count for count in (1, 2) if accepts(signature, count)]
    if counts == [1, 2]:
        counts = [2 if is_optional_me(parameters[1], parameters[2:], is_named=is_named) else 1]
    return [parameter.name for parameter in parameters[: max(counts, default=0)]]


def is_optional_me(
    second: inspect.Parameter, further: list[inspect.Parameter], *, is_named: bool
) -> bool:
    def has_a_letter(parameter: inspect.Parameter) -> bool:
        return isinstance(parameter.default, str) and parameter.default in ("X", "O")

    # In `(board, ai="O", human="X")`, one mark cannot change without the other.
    if any(map(has_a_letter, further)) or not may_be_me(second.name):
        return False
    # With a default of None, it finds out by itself whose turn it is.
    can_do_without = second.default is None and second.name != "me" and not is_named
    return has_a_letter(second) or (sounds_like_me(second.name) and not can_do_without)


def required_parameters(node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> list[str]:
    positional = [*node.args.posonlyargs, *node.args.args]
    return [parameter.arg for parameter in positional[: len(positional) - len(node.args.defaults)]]


def accepts(signature: inspect.Signature, count: int) -> bool:
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True


def homework_form(name: str, parameters: list[str], outline: Outline) -> Form | None:
    if name == "play" and parameters == ["board", "me"]:
        return OWN_FORM
    if name == "minimax" and len(parameters) == 1 and "actions" in outline.definitions:
        return CS50_FORM
    if name.replace("_", "").lower() == "getcomputermove" and len(parameters) == 2:
        return BOOK_FORM
    return None


def could_be_called(outline: Outline, name: str) -> bool:
    """Whether a definition is a function of one or two values, that may return something."""
    node = outline.definitions[name]
    if not isinstance(node, FUNCTIONS):
        return False
    required = required_parameters(node)
    if len(required) > 2 or not (required or node.args.args or node.args.vararg):
        return False
    if isinstance(node, ast.Lambda) or homework_form(name, required, outline):
        return True
    return any(isinstance(part, ast.Return) and part.value for part in ast.walk(node))


def listing(outline: Outline) -> list[str]:
    """Each function with its parameters, and each class."""
    return [
        f"{name}({', '.join(parameter.arg for parameter in node.args.args)})"
        if isinstance(node, FUNCTIONS)
        else f"class {name}"
        for name, node in outline.definitions.items()
    ]
