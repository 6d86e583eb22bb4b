"""For homework with a class `Computer(letter)`, whose `get_move(game)` gives an index from 0 to 8."""

from typing import Any

MARKS = " XO"


def play(student: Any, board: list[list[int]], me: int) -> tuple[int, int]:
    game = student.TicTacToe()
    game.board = [MARKS[cell] for row in board for cell in row]
    square: int = student.Computer(MARKS[me]).get_move(game)
    return divmod(square, 3)
