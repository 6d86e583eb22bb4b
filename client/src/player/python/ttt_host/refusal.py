"""Why a file gives no player, and how sure the host is of what it has found."""

from __future__ import annotations

from enum import Enum


class Confidence(str, Enum):
    """How sure it is that the student's player is in this file, and not in another of theirs."""

    NONE = "none"
    RANDOM = "random"
    POSSIBLE = "possible"
    LIKELY = "likely"
    CERTAIN = "certain"


class Refusal(Exception):
    def __init__(self, message: str, confidence: Confidence) -> None:
        super().__init__(message)
        self.confidence = confidence


def in_doubt(file: str, why: str, functions: list[str], confidence: Confidence) -> Refusal:
    """For a file that has loaded, but whose player is not known."""
    most = 20
    listed = ", ".join(functions[:most]) + (", and more" if len(functions) > most else "")
    defines = f"It defines {listed}" if functions else "It defines no function"
    remedy = (
        "ttt looks for one function such as play(board, me) or minimax(board), which returns a move."
        "\nWhoever runs ttt can name another with --function, or say how it is called with --adapter."
    )
    return Refusal(f"{file}: {why}.\n{defines}.\n{remedy}", confidence)
