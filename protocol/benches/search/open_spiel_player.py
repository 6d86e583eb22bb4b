"""OpenSpiel's C++ tree search as a player of Ultimate. It needs `pip install open_spiel`.

OpenSpiel does not know the rule `more_boards`, and takes those endings for draws.
"""

import argparse
import json
import random
import sys
import time
from typing import Any

import pyspiel  # type: ignore[import-not-found, unused-ignore]

GAME = pyspiel.load_game("ultimate_tic_tac_toe")
COLUMNS = "ABCDEFGHI"
# Its results run from -1 to 1, so this is close to the exploration of ttt's own search.
EXPLORATION = 1.0


def places(square: str) -> tuple[int, int]:
    """The place of a square's small board, and its own place in that, in reading order."""
    row, col = 9 - int(square[1]), COLUMNS.index(square[0])
    return row // 3 * 3 + col // 3, row % 3 * 3 + col % 3


def must_choose_board(state: Any) -> bool:
    """To OpenSpiel, choosing a small board is an action of its own."""
    return bool(state.action_to_string(state.legal_actions()[0]).startswith("Choose"))


def state_after(moves: list[str]) -> Any:
    state = GAME.new_initial_state()
    for board, place in map(places, moves):
        if must_choose_board(state):
            state.apply_action(board)
        state.apply_action(place)
    return state


def new_bot(playouts: int) -> Any:
    return pyspiel.MCTSBot(
        GAME,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=random.getrandbits(31)),
        uct_c=EXPLORATION,
        max_simulations=playouts,
        max_memory_mb=1000,
        solve=True,
        seed=random.getrandbits(31),
        verbose=False,
    )


def choose(bot: Any, moves: list[str], legal: list[str]) -> str:
    """With a free choice of board, it searches once for the board and once for the square."""
    if len(legal) == 1:
        return legal[0]
    state = state_after(moves)
    board = places(legal[0])[0]
    if must_choose_board(state):
        board = bot.step(state)
        state.apply_action(board)
    return {places(square): square for square in legal}[board, bot.step(state)]


def playouts_a_second(bot: Any, moves: list[str]) -> float:
    state = state_after(moves)
    began = time.thread_time()
    root = bot.mcts_search(state)
    return int(root.explore_count) / (time.thread_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--playouts", type=int, default=10_000, help="for each search")
    parser.add_argument(
        "--speed",
        nargs="*",
        metavar="SQUARE",
        help="do not play, but print its playouts in a second of CPU time after these moves",
    )
    options = parser.parse_args()
    random.seed(1)
    bot = new_bot(options.playouts)
    if options.speed is not None:
        print(round(playouts_a_second(bot, options.speed)))
        return
    for line in sys.stdin:
        invitation = json.loads(line)
        print(choose(bot, invitation["moves"], invitation["legal"]), flush=True)


if __name__ == "__main__":
    main()
