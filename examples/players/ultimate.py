"""For Ultimate: wins a small board if it can, and else plays anywhere."""

import random

LINES = [[(row, col) for col in range(3)] for row in range(3)]
LINES += [[(row, col) for row in range(3)] for col in range(3)]
LINES += [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def wins_its_board(board: list[list[int]], me: int, square: tuple[int, int]) -> bool:
    top, left = square[0] // 3 * 3, square[1] // 3 * 3
    lines = [[(top + row, left + col) for row, col in line] for line in LINES]
    return any(all(board[r][c] == me or (r, c) == square for r, c in line) for line in lines)


def play(board: list[list[int]], me: int, legal: list[tuple[int, int]]) -> tuple[int, int]:
    winning = [square for square in legal if wins_its_board(board, me, square)]
    return random.choice(winning or legal)
