"""The ways in which a function may want a position, and give its answer."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ttt_host.values import items, small_number, two_numbers

ROWS = "rows"
FLAT = "flat"
KEYPAD = "keypad"

# The key of each square, from the top left.
KEYS = (7, 8, 9, 4, 5, 6, 1, 2, 3)
SQUARES_BY_KEY = [KEYS.index(key) for key in range(1, 10)]

DIGITS = (0, 1, 2)
EMPTY_MARKS = (None, " ", "", "-", "_", ".")
# For `[0]` of a number pad, where a function would count an empty mark there as a free square.
FILLER = "#"

MOST_HINTS = 4


class Form(NamedTuple):
    layout: str
    # What stands for an empty square, for X and for O.
    marks: Sequence[object]
    # What `me` is for X and for O. It is empty for a function of the board alone.
    sides: Sequence[object]
    # What a number pad has at `[0]`.
    unused: object = None

    def arguments(self, cells: Sequence[int], me: int) -> tuple[object, ...]:
        """They are made anew for each call, since a function may write on its board."""
        marks = self.marks
        flat = [marks[cell] for cell in cells]
        board: object = flat
        if self.layout == ROWS:
            board = [flat[0:3], flat[3:6], flat[6:9]]
        elif self.layout == KEYPAD:
            board = [self.unused, *(flat[square] for square in SQUARES_BY_KEY)]
        return (board, self.sides[me - 1]) if self.sides else (board,)

    def read(self, answer: object) -> list[int] | None:
        """The row and the column that `answer` gives in numbers. They need not be on the board."""
        pair = two_numbers(items(answer))
        if pair is not None:
            return pair
        # To Python, True is the number 1.
        index = None if isinstance(answer, bool) else small_number(answer)
        if self.layout == FLAT and index is not None and 0 <= index < 9:
            return list(divmod(index, 3))
        if self.layout == KEYPAD and index in KEYS:
            return list(divmod(KEYS.index(index), 3))
        return None


def form_of(layout: str, marks: Sequence[object], *, takes_me: bool) -> Form:
    return Form(layout, marks, marks[1:] if takes_me else (), unused=marks[0])


OWN_FORM = form_of(ROWS, DIGITS, takes_me=True)
CS50_FORM = form_of(ROWS, (None, "X", "O"), takes_me=False)
BOOK_FORM = form_of(KEYPAD, (" ", "X", "O"), takes_me=True)


def known_forms(hints: Sequence[object], *, takes_me: bool) -> Iterator[Form]:
    """Every form that ttt knows. Empty marks that are among the `hints` come first, in that order."""
    empty_marks = dict.fromkeys([*(hint for hint in hints if hint in EMPTY_MARKS), *EMPTY_MARKS])
    for marks in [DIGITS, *((empty, "X", "O") for empty in empty_marks)]:
        for layout in (ROWS, FLAT, KEYPAD):
            form = form_of(layout, marks, takes_me=takes_me)
            yield form
        yield form._replace(unused=FILLER)


def lookalikes(form: Form, hints: Sequence[object]) -> Iterator[Form]:
    """Forms that ttt does not know. A function for one of them moves legally in `form`, but blindly.

    Any two of the first few `hints` may be its marks.
    """
    empty = form.marks[0]
    own_marks = list(dict.fromkeys(hint for hint in hints if hint not in EMPTY_MARKS))
    usual = [(1, -1), (-1, 1), ("x", "o"), ("X", "0"), ("X", "O"), (1, 2), (True, False)]
    for marks in [*usual, *itertools.permutations(own_marks[:MOST_HINTS], 2)]:
        # To take X for O is a bug, and no other form.
        if set(marks) != set(form.marks[1:]):
            yield form._replace(marks=(empty, *marks), sides=marks if form.sides else ())
    if form.sides:
        for sides in [(1, 2), (0, 1), (1, -1), (-1, 1), (True, False), (False, True), ("X", "O")]:
            yield form._replace(sides=sides)
