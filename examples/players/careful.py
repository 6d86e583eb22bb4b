"""A function that wins if it can, else blocks."""

import random

ROWS = [[(r, c) for c in range(3)] for r in range(3)]
COLUMNS = [[(r, c) for r in range(3)] for c in range(3)]
DIAGONALS = [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def play(board: list[list[int]], me: int) -> tuple[int, int]:
    for mark in (me, 3 - me):
        for line in ROWS + COLUMNS + DIAGONALS:
            marks = [board[r][c] for r, c in line]
            if marks.count(mark) == 2 and 0 in marks:
                return line[marks.index(0)]
    return random.choice([(r, c) for row in ROWS for r, c in row if board[r][c] == 0])
