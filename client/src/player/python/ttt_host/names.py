"""What the names that students choose say about their code."""

from __future__ import annotations

import re

# Code that uses one of these waits for a person.
ASKS_FOR_INPUT = {"input", "raw_input", "stdin", "getch", "QUIT", "MOUSEBUTTONDOWN"}
OPENS_A_WINDOW = {"Tk", "CTk", "mainloop", "set_mode", "Turtle", "exitonclick", "QApplication"}
WRITES_FILES = {"open", "dump", "save", "write_text", "write_bytes"}


def any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(words.split())})\b")


PLAYER_WORDS = any_of(
    "ai comp computer cpu bot agent machine best optimal perfect smart hard expert unbeatable "
    "minimax minmax mini.max min.max negamax alphabeta alpha.beta mcts search strategy choose pick "
    "decide think"
)
MOVE_WORDS = any_of("move play turn medium")
# These overrule both, as in `choose_first`, `is_valid_move` or `player_vs_computer`.
OTHER_WORDS = any_of(
    "print draw show display is has check valid legal test human user won wins first letter symbol "
    "marker mode difficulty vs game again random easy"
)
# Such a function may well return a move, but is not the computer's player.
ASIDE_WORDS = any_of("test demo example hint suggest suggestion")
LAST_RESORT_WORDS = any_of("corner center centre side edge fallback")

ME_WORDS = any_of(
    "me my m p player mark marker letter symbol sign side turn piece token char who color colour "
    "ai comp computer cpu bot"
)
NOT_ME_WORDS = any_of(
    "depth level difficulty alpha is max maximizing maximising maximize n iterations simulations "
    "limit epsilon human user opp opponent enemy moves memo cache"
)
LEGAL_WORDS = any_of("legal legals valid moves actions options choices squares available allowed")


def sounds_like_a_player(function: str) -> bool:
    words = words_of(function)
    return bool(PLAYER_WORDS.search(words)) and not OTHER_WORDS.search(words)


def may_give_a_move(function: str) -> bool:
    words = words_of(function)
    return bool(MOVE_WORDS.search(words)) and not OTHER_WORDS.search(words)


def is_an_aside(function: str) -> bool:
    return bool(ASIDE_WORDS.search(words_of(function)))


def sounds_like_a_last_resort(function: str) -> bool:
    return bool(LAST_RESORT_WORDS.search(words_of(function)))


def sounds_like_me(parameter: str) -> bool:
    return bool(ME_WORDS.search(words_of(parameter))) and may_be_me(parameter)


def sounds_like_legal_moves(parameter: str) -> bool:
    return bool(LEGAL_WORDS.search(words_of(parameter)))


def may_be_me(parameter: str) -> bool:
    return not NOT_ME_WORDS.search(words_of(parameter))


def defined_names(text: str) -> list[str]:
    """The functions and classes in code that does not compile."""
    return re.findall(r"^\s*(?:def|class) +(\w+)", text, re.MULTILINE)


def words_of(name: str) -> str:
    """Gives "get ai move" for `getAIMove` and for `get_ai_move2`."""
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)).lower()
