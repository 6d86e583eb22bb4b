"""Finds what a player needs and cannot have. That is an error, since a grade would be wrong."""

from __future__ import annotations

import re
from types import ModuleType

from ttt_host.errors import describe, place_of, was_raised_by_adapter
from ttt_host.interrupts import AsksForInput
from ttt_host.left_out import Kind, LeftOut, cause_of, missing_module
from ttt_host.outline import Usage
from ttt_host.top_level import LoadedFile, Loader

BOARD_NAME = re.compile(r"board|grid", re.IGNORECASE)
CONSTANT_NAME = re.compile(r"^[A-Z_]+$|(?i:empty|blank|init|start|new)")


def crash_text(error: BaseException, loader: Loader) -> str:
    if isinstance(error, AsksForInput):
        return f"{place_of(error, loader.path)}: it asks for input, but nobody is there to type"
    return describe(error, loader.path)


def lack_text(error: BaseException, loader: Loader) -> str | None:
    """Explains an error that comes from a missing module, from what was left out, or from a typo in
    the adapter.
    """
    if isinstance(error, NameError) and was_raised_by_adapter(error):
        return describe(error, loader.path)
    cause = cause_of(error, loader.left_out)
    reason = needs(cause) if cause else missing_module(error)
    return reason and f"{place_of(error, loader.path)}: {reason}"


def needs(statement: LeftOut) -> str:
    remedy = "" if statement.kind is Kind.FAILED else "; set up what it needs before the game"
    return f"the player needs {statement.place}, which was left out: {statement.reason}{remedy}"


def missing_definition(loader: Loader, name: str) -> str | None:
    """Tells of a statement that was left out, and would have defined the player itself."""
    for statement in loader.files[0].left_out:
        if name in statement.usage.binds:
            return f"{loader.path.name}: {needs(statement)}"
    return None


def missing_set_up(loader: Loader, names: set[str]) -> str | None:
    """Tells of a statement that was left out, and would have changed a value that the player uses.

    The player is what `names` lead to. It would run without an error, but not as it was meant to.
    """
    words = names | loader.files[0].outline.reach_of(names).words
    for file in loader.files:
        player = file.outline.reach_of(names if file is loader.files[0] else words)
        # An adapter sees to the variables that it names.
        player.binds |= names
        for statement in file.left_out:
            if sets_up(statement, player, file):
                return f"{loader.path.name}: {needs(statement)}"
    return None


def sets_up(statement: LeftOut, player: Usage, file: LoadedFile) -> bool:
    namespace = vars(file.module)
    # A name that is not there at all shows by its error, if it is ever used.
    changed = statement.usage.may_change().intersection(player.reads, namespace)
    # To pass a constant to a function changes nothing.
    changed -= {
        name for name in changed - statement.usage.changes() if is_constant(name, namespace[name])
    }
    if statement.kind is Kind.FAILED:
        return any(is_data(namespace[name]) for name in changed)
    # A game changes many values, such as whose turn it is. Only one that is still blank is missed.
    return any(is_blank(namespace[name]) for name in changed - player.changes())


def is_data(value: object) -> bool:
    return not callable(value) and not isinstance(value, ModuleType)


def is_constant(name: str, value: object) -> bool:
    is_a_table = name.isupper() and isinstance(value, (list, dict, set)) and bool(value)
    return is_a_table or value is None or isinstance(value, (str, int, float, tuple, frozenset))


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, (list, dict, set)) and not value)


def game_state(file: LoadedFile, player: Usage) -> str | None:
    """A global variable, such as the board, that the player reads and only its game keeps right."""
    set_by_game = {name for statement in file.left_out for name in statement.usage.changes()}
    if any(statement.kind is Kind.CUT_SHORT for statement in file.left_out):
        # It may have been calling any function, through a list or a thread.
        set_by_game |= file.outline.reach_of(file.outline.bodies).changes()
    for name in sorted((player.reads - player.binds).intersection(vars(file.module))):
        value = vars(file.module)[name]
        has_size = isinstance(value, (list, dict)) and len(value) in (3, 9, 10)
        is_board = has_size and BOARD_NAME.search(name) and not CONSTANT_NAME.search(name)
        if is_board or (name in set_by_game - player.alters and is_data(value)):
            return name
    return None
