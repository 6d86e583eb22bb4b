"""Reads what a function returns."""

from __future__ import annotations

import operator
import reprlib
from collections.abc import Sequence
from typing import Any

# How many characters are kept of a value.
VALUE_LIMIT = 120

# A larger number is no attempt at a row or a column.
LARGEST_NUMBER = 999

# A value may hold itself, so it is searched only this deep.
DEEPEST_NESTING = 6


def small_number(value: Any) -> int | None:
    """The value as a small whole number, if it is one. NumPy's integers count too."""
    try:
        number = operator.index(value)
    except TypeError:
        return None
    return number if abs(number) <= LARGEST_NUMBER else None


def items(value: object) -> Sequence[object]:
    """The items of a sequence or a NumPy array. Text, and any other value, has none."""
    if isinstance(value, (list, tuple)):
        return value
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    return value if isinstance(value, Sequence) and not isinstance(value, (str, bytes)) else []


def two_numbers(values: Sequence[object]) -> list[int] | None:
    if len(values) != 2:
        return None
    row = small_number(values[0])
    col = small_number(values[1])
    if row is None or col is None:
        return None
    return [row, col]


def leading_numbers(value: object) -> list[int] | None:
    """The two numbers that a value begins with, as in `(1, 2, score)` or `((1, 2), score)`."""
    for _ in range(DEEPEST_NESTING):
        values = items(value)
        if not values:
            return None
        numbers = two_numbers(values[:2])
        if numbers is not None:
            return numbers
        value = values[0]
    return None


def is_board(value: object) -> bool:
    """Whether it is nine cells, flat or in three rows."""
    cells = items(value)
    if len(cells) == 3 and all(len(items(row)) == 3 for row in cells):
        cells = [cell for row in cells for cell in items(row)]
    return len(cells) == 9 and all(small_number(cell) in (0, 1, 2) for cell in cells)


def shape_of(value: object) -> dict[str, object]:
    """What kind of value a function gave instead of a move, which points to its mistake."""
    if value is None:
        return {"shape": "nothing"}
    if is_board(value):
        return {"shape": "board"}
    numbers = leading_numbers(value)
    if numbers is not None:
        return {"shape": "pair", "numbers": numbers}
    return {"shape": "other"}


def shown(value: object) -> str:
    return reprlib.repr(value)[:VALUE_LIMIT]


def named_square(value: object) -> list[int] | None:
    """The row and the column of a name such as "C3"."""
    name = value.strip().upper() if isinstance(value, str) else ""
    if len(name) == 2 and name[0] in "ABC" and name[1] in "321":
        return ["321".index(name[1]), "ABC".index(name[0])]
    return None


def non_move_reply(value: object) -> dict[str, object]:
    """The reply for a value that is no row and column. The client reads text for itself."""
    if isinstance(value, str):
        return {"type": "text", "value": value[:VALUE_LIMIT]}
    return {"type": "other", "value": shown(value), **shape_of(value)}
