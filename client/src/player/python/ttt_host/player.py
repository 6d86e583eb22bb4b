"""A function that has been found, and its reply to each position."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ttt_host.choice import Choice
from ttt_host.errors import place_of
from ttt_host.needs import crash_text, lack_text
from ttt_host.pipes import as_line
from ttt_host.top_level import Loader
from ttt_host.values import non_move_reply

# Nearly every reply is one of these, so they are written once.
MOVE_LINES = {
    (row, col): as_line({"type": "move", "square": [row, col]})
    for row in range(9)
    for col in range(9)
}


class Player(NamedTuple):
    function: Callable[..., object]
    choice: Choice
    loader: Loader

    def answer(self, arguments: tuple[object, ...]) -> bytes:
        form = self.choice.form
        self.loader.interrupts.pending = None
        try:
            value = self.function(*arguments)
            square = form.read(value)
            if square is None:
                return as_line(non_move_reply(value))
            line = MOVE_LINES.get((square[0], square[1]))
            return line or as_line({"type": "move", "square": square})
        except BaseException as error:
            return as_line(self.reply_for(error))

    def reply_for(self, error: BaseException) -> dict[str, object]:
        if isinstance(error, MemoryError):
            place = place_of(error, self.loader.path)
            return {"type": "out_of_memory", "error": f"{place}: it ran out of memory"}
        lack = lack_text(error, self.loader)
        if lack:
            return {"type": "lacks", "error": lack}
        return {"type": "crash", "error": crash_text(error, self.loader)}
