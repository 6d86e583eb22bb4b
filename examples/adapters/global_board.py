"""For homework with a global `board` of nine, on which `computer_move()` puts an O."""

from typing import Any


def play(student: Any, board: list[list[int]], me: int) -> tuple[int, int]:
    # The student's computer is always O, so the marks change places when it is to play X.
    marks = {0: " ", me: "O", 3 - me: "X"}
    before = [marks[cell] for row in board for cell in row]
    student.board[:] = before
    student.computer_move()
    (square,) = [at for at in range(9) if student.board[at] != before[at]]
    return divmod(square, 3)
