"""Asks one function some positions in one form, and sees whether its answers make sense."""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ttt_host.forms import Form
from ttt_host.interrupts import OutOfTime
from ttt_host.needs import crash_text, lack_text
from ttt_host.top_level import Loader
from ttt_host.values import named_square, shown, small_number

# A form is dropped unless these first few positions get this many legal answers.
SCREENING = 6
LEGAL_IN_SCREENING = 2
# The time for a call once the form has passed that, if it had less before.
SECONDS_AFTER_SCREENING = 2.0

# A form fits if this share of one side's answers is legal. A helper that only wins and blocks
# stays below it.
LEGAL_TO_FIT = 0.85
# A player that uses chance is taken for a random one if less than this share of a side is right.
RIGHT_IF_NOT_RANDOM = 0.6

# These come of a mistake in the code, and hardly of a board in the wrong form.
ERRORS_IN_ANY_FORM = (NameError, RecursionError, ZeroDivisionError)

# The right numbering, and those of the common bugs. A function with such a bug still shows which
# form it reads, and is then graded with its bug.
NUMBERINGS: list[Callable[[int, int], tuple[int, int]]] = [
    lambda row, col: (row, col),
    lambda row, col: (col, row),
    lambda row, col: (row - 1, col - 1),
    lambda row, col: (col - 1, row - 1),
]


class Probe(NamedTuple):
    """A position from the client. Squares count from 0 at the top left."""

    cells: list[int]
    me: int
    best: list[int]
    # It has no win to take and no threat to block.
    needs_search: bool


class Trial:
    def __init__(self, form: Form, probes: Sequence[Probe]) -> None:
        self.form = form
        self.probes = probes
        # A row and a column for each position that was asked, or None.
        self.answers: list[list[int] | None] = []
        self.answers_with_index = False
        self.uses_chance = False
        self.timed_out = False
        self.crashes = 0
        self.first_crash: tuple[str, Probe] | None = None
        self.crashes_in_any_form = False
        self.first_non_move: tuple[str, Probe] | None = None
        # What the function needs and cannot have, in words.
        self.lack: str | None = None

    def squares(self) -> list[tuple[Probe, int]]:
        """The legal answers, in the numbering under which there are most."""
        return max((self.legal_under(numbering) for numbering in NUMBERINGS), key=len)

    def legal_under(
        self, numbering: Callable[[int, int], tuple[int, int]]
    ) -> list[tuple[Probe, int]]:
        legal = []
        for probe, answer in zip(self.probes, self.answers):
            row, col = numbering(*answer) if answer else (-1, -1)
            if 0 <= row < 3 and 0 <= col < 3 and probe.cells[3 * row + col] == 0:
                legal.append((probe, 3 * row + col))
        return legal

    def legal(self) -> list[Probe]:
        return [probe for probe, _ in self.squares()]

    def right(self) -> list[Probe]:
        return [probe for probe, square in self.squares() if square in probe.best]

    def share_on_better_side(self, probes: list[Probe]) -> float:
        """Many functions are written for one side only."""
        sides = [probe.me for probe in probes]
        asked = [probe.me for probe in self.probes]
        return max(sides.count(me) / asked.count(me) for me in (1, 2))

    def fits(self) -> bool:
        return self.share_on_better_side(self.legal()) >= LEGAL_TO_FIT

    def is_perfect_on_a_side(self) -> bool:
        return self.share_on_better_side(self.right()) == 1

    def is_perfect(self) -> bool:
        return len(self.right()) == len(self.probes)

    def is_always_legal(self) -> bool:
        return len(self.legal()) == len(self.probes)

    def careless_sides(self) -> set[int]:
        """Those on which it missed a win or a block."""
        right = self.right()
        return {probe.me for probe in self.probes if not probe.needs_search and probe not in right}

    def is_careful(self) -> bool:
        return self.is_always_legal() and not self.careless_sides()

    def is_careful_on_a_side(self) -> bool:
        return len(self.careless_sides()) < 2

    def is_random(self) -> bool:
        return self.uses_chance and self.share_on_better_side(self.right()) < RIGHT_IF_NOT_RANDOM

    def only_crashes(self) -> bool:
        return 0 < self.crashes == len(self.answers)

    def beats(self, other: Trial, margin: int) -> bool:
        """Whether it does better, by more than a player that uses chance might by luck."""
        if self.fits() != other.fits():
            return self.fits()
        if self.is_perfect() != other.is_perfect():
            return self.is_perfect()
        gains = [len(self.legal()) - len(other.legal()), len(self.right()) - len(other.right())]
        return min(gains) >= 0 and max(gains) >= margin

    def flaw(self) -> tuple[str, Probe]:
        """Why it does not fit, in words that follow its name, and a position that shows it."""
        if self.timed_out:
            return "does not answer in time, and may loop for ever", self.probes[len(self.answers)]
        if self.first_crash:
            return f"fails with {self.first_crash[0]}", self.first_crash[1]
        if self.first_non_move and self.first_non_move[0] == "9":
            return "returns 9, though a list of nine counts from 0 to 8", self.first_non_move[1]
        if self.first_non_move:
            return f"returns {self.first_non_move[0]}", self.first_non_move[1]
        legal = [probe for probe, _ in self.legal_under(NUMBERINGS[0])]
        return "names no empty square", next(it for it in self.probes if it not in legal)


class Examiner(NamedTuple):
    loader: Loader
    function: Callable[..., object]
    probes: Sequence[Probe]
    # The processor time for a call, until the form has shown some promise.
    seconds: float

    def try_form(self, form: Form) -> Trial:
        trial = Trial(form, self.probes)
        seconds = self.seconds
        for number, probe in enumerate(self.probes):
            if number == SCREENING:
                if len(trial.legal()) < LEGAL_IN_SCREENING:
                    break
                seconds = max(seconds, SECONDS_AFTER_SCREENING)
            try:
                trial.answers.append(self.ask(trial, probe, seconds, seed=number))
            except OutOfTime:
                trial.timed_out = True
                break
        return trial

    def look_for_chance(self, trial: Trial) -> None:
        """Asks again with other seeds."""
        seconds = max(self.seconds, SECONDS_AFTER_SCREENING)
        try:
            trial.uses_chance = any(
                self.ask(Trial(trial.form, []), probe, seconds, seed=1000 + number) != answer
                for number, (probe, answer) in enumerate(zip(self.probes, trial.answers))
            )
        except OutOfTime:
            trial.uses_chance = True

    def ask(self, trial: Trial, probe: Probe, seconds: float, seed: int) -> list[int] | None:
        # So two forms that the function takes alike get the same answers.
        random.seed(seed)
        call = partial(self.function, *trial.form.arguments(probe.cells, probe.me))
        try:
            value = self.loader.interrupts.call_within(seconds, call, cpu_time=True)
            answer = trial.form.read(value) or named_square(value)
            if answer is None:
                trial.first_non_move = trial.first_non_move or (shown(value), probe)
            elif small_number(value) is not None:
                trial.answers_with_index = True
            return answer
        except OutOfTime:
            raise
        except BaseException as error:
            trial.crashes += 1
            trial.first_crash = trial.first_crash or (crash_text(error, self.loader), probe)
            trial.crashes_in_any_form |= type(error) in ERRORS_IN_ANY_FORM
            trial.lack = trial.lack or lack_text(error, self.loader)
            return None
