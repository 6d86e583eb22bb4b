"""For homework with `minimax(state, depth, player)`, which returns `[row, column, score]`.

The computer's marks are +1, and the opponent's -1.
"""

from typing import Any


def play(student: Any, board: list[list[int]], me: int) -> tuple[int, int]:
    marks = {0: 0, me: +1, 3 - me: -1}
    state = [[marks[cell] for cell in row] for row in board]
    empty_squares = sum(row.count(0) for row in state)
    row, column, _score = student.minimax(state, empty_squares, +1)
    return row, column
