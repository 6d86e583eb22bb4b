"""A function for Ultimate, which has just one form: `play(board, me, legal)`."""

from __future__ import annotations

import inspect
from collections.abc import Sequence

from ttt_host.candidates import accepts, listing, required_parameters
from ttt_host.choice import Choice
from ttt_host.forms import OWN_FORM
from ttt_host.names import is_an_aside, sounds_like_a_player, sounds_like_legal_moves
from ttt_host.needs import missing_definition, missing_set_up
from ttt_host.outline import FUNCTIONS, Outline
from ttt_host.refusal import Confidence, Refusal
from ttt_host.top_level import LoadedFile, Loader

PARAMETERS = ["board", "me", "legal"]
SIDE = 9
CELLS = SIDE * SIDE
MOST_LISTED = 20

FORM = (
    "In Ultimate a function is called as play(board, me, legal), with nine rows of nine, "
    "and returns one of the pairs in legal"
)


def ultimate_arguments(digits: Sequence[int]) -> tuple[object, ...]:
    """The digits are the cells, `me`, and the row and the column of each legal square."""
    board = [digits[start : start + SIDE] for start in range(0, CELLS, SIDE)]
    squares = digits[CELLS + 1 :]
    return board, digits[CELLS], list(zip(squares[::2], squares[1::2]))


def parameters_of(outline: Outline, name: str) -> list[str]:
    """The three parameters that a definition would be given, or none if it does not take three."""
    node = outline.definitions[name]
    if not isinstance(node, FUNCTIONS) or len(required_parameters(node)) > len(PARAMETERS):
        return []
    names = [it.arg for it in [*node.args.posonlyargs, *node.args.args]]
    return names[: len(PARAMETERS)] if len(names) >= len(PARAMETERS) else []


def takes_three(outline: Outline, name: str) -> bool:
    return bool(parameters_of(outline, name))


def choose_for_ultimate(loader: Loader, file: LoadedFile, named: str | None) -> Choice:
    name = named or search(loader, file.outline)
    function = getattr(file.module, name, None)
    if not callable(function):
        missing = missing_definition(loader, name)
        why = missing or f"{loader.path.name}: the file defines no function {name}"
        raise Refusal(why, Confidence.CERTAIN if missing else Confidence.NONE)
    if not can_be_called(function):
        why = f"{loader.path.name}: {name} does not take three values.\n{FORM}."
        raise Refusal(why, Confidence.CERTAIN)
    lack = missing_set_up(loader, {name})
    if lack:
        raise Refusal(lack, Confidence.CERTAIN)
    confidence = Confidence.CERTAIN if named or name == "play" else Confidence.LIKELY
    return Choice(name, PARAMETERS, OWN_FORM, False, confidence)


def can_be_called(function: object) -> bool:
    try:
        return callable(function) and accepts(inspect.signature(function), len(PARAMETERS))
    except (TypeError, ValueError):
        # A compiled function may not tell its parameters.
        return True


def search(loader: Loader, outline: Outline) -> str:
    """Goes by the text alone, since an unsolved game has no positions to try a function on."""
    functions = [name for name in outline.definitions if not is_an_aside(name)]

    def is_called(name: str, by: list[str]) -> bool:
        return name in outline.reach_of(other for other in by if other != name).reads

    def takes_legal(name: str) -> bool:
        return sounds_like_legal_moves(parameters_of(outline, name)[-1])

    found = [name for name in functions if takes_three(outline, name)]
    if "play" in found and takes_legal("play"):
        return "play"
    # A helper such as wins(board, row, col) takes three values too, but something calls it.
    uncalled = [name for name in found if not is_called(name, by=functions)]
    found = [name for name in found if takes_legal(name)] or uncalled
    found = [name for name in found if not is_called(name, by=found)] or found
    found = [name for name in found if sounds_like_a_player(name)] or found
    if len(found) == 1:
        return found[0]

    file = loader.path.name
    if found:
        why = f"{' and '.join(found)} could each be the player; choose one, as in {file}:{found[0]}"
        raise Refusal(f"{file}: {why}", Confidence.LIKELY)
    defined = ", ".join(listing(outline)[:MOST_LISTED]) or "no function"
    why = f"no function is a player for Ultimate.\nIt defines {defined}.\n{FORM}."
    raise Refusal(f"{file}: {why}", Confidence.NONE)
