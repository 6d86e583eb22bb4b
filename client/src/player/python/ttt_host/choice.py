"""Chooses the player among a file's functions. A wrong guess is worse than none."""

from __future__ import annotations

from typing import NamedTuple

from ttt_host.candidates import Candidate, candidate, could_be_called, listing
from ttt_host.fitting import Fit, find_fit, plainly_has_own_form
from ttt_host.forms import DIGITS, OWN_FORM, Form
from ttt_host.left_out import Kind
from ttt_host.names import (
    is_an_aside,
    may_give_a_move,
    sounds_like_a_last_resort,
    sounds_like_a_player,
)
from ttt_host.needs import game_state, missing_definition, missing_set_up
from ttt_host.refusal import Confidence, Refusal, in_doubt
from ttt_host.rivals import has_a_players_name, rivals, rivals_by_name
from ttt_host.top_level import LoadedFile, Loader
from ttt_host.trial import Probe, Trial


class Choice(NamedTuple):
    function: str
    parameters: list[str]
    form: Form
    answers_with_index: bool
    confidence: Confidence


class Chooser:
    def __init__(self, loader: Loader, file: LoadedFile, probes: list[Probe]) -> None:
        self.loader = loader
        self.file = file
        self.outline = file.outline
        self.probes = probes
        self.fits: dict[str, Fit | None] = {}

    def named(self, name: str) -> Choice:
        """The function that the teacher has named."""
        if not callable(getattr(self.file.module, name, None)):
            missing = missing_definition(self.loader, name)
            if missing:
                raise Refusal(missing, Confidence.CERTAIN)
            raise self.doubt(f"the file defines no function {name}", Confidence.NONE)
        function = candidate(name, self.file.module, self.outline, is_named=True)
        if not function:
            why = f"{name} does not take just a board, or a board and its own mark"
            raise self.doubt(why, Confidence.CERTAIN)
        return self.certain(function)

    def search(self, *, is_one_of_several: bool) -> Choice:
        """A random player makes way for another of several files, whatever it is called."""
        names = [name for name in self.outline.definitions if could_be_called(self.outline, name)]
        names = [name for name in names if not is_an_aside(name)]
        found = (candidate(name, self.file.module, self.outline) for name in names)
        candidates = [function for function in found if function]
        named = [function for function in candidates if function.homework]
        if len(named) > 1:
            # A helper may have such a name too, like a `minimax` that returns a score.
            named = [function for function in named if self.has_a_form(function)] or named
        for function in named:
            if not self.is_an_easy_level(function):
                choice = self.certain(function)
                is_random = is_one_of_several and self.trial(function).is_random()
                return choice._replace(confidence=Confidence.RANDOM) if is_random else choice

        fitting = self.fitting(candidates) or self.crashing_players(candidates)
        if not fitting:
            raise self.nothing_fits(candidates)
        function = self.likeliest(fitting)
        trial = self.trial(function)
        others = rivals(self.outline, function, trial)
        if others:
            how = "moves at random" if trial.is_random() else "returns moves"
            why = f"{function.name} {how}, but the player may be {' or '.join(others)}"
            raise self.doubt(why, Confidence.LIKELY)
        if sounds_like_a_last_resort(function.name) and not trial.is_careful_on_a_side():
            raise self.doubt(
                f"{function.name} seems to be only a part of the player", Confidence.POSSIBLE
            )
        return self.accept(function, trial, confidence_in(function, trial))

    def has_a_form(self, function: Candidate) -> bool:
        fit = self.fit(function)
        return fit is not None and fit.fits()

    def is_an_easy_level(self, function: Candidate) -> bool:
        return bool(rivals_by_name(self.outline, function)) and self.trial(function).is_random()

    def certain(self, function: Candidate) -> Choice:
        """This function is the player. In its homework's form it is graded, however faulty."""
        if plainly_has_own_form(self.loader, function, self.probes):
            return self.accept(function, Trial(OWN_FORM, self.probes), Confidence.CERTAIN)
        fit = self.fit(function)
        if fit and fit.fits():
            return self.accept(function, fit.trial, Confidence.CERTAIN)
        careful = self.careful_despite_faults(function)
        if careful:
            return self.accept(function, careful, Confidence.CERTAIN)
        if not (fit and (fit.lack or fit.lookalike)):
            trial = self.trial(function)
            # In ttt's own form, the feedback can also name a wrong kind of answer.
            if function.may_have_own_form() and (function.is_named or not trial.only_crashes()):
                return self.accept(function, Trial(OWN_FORM, self.probes), Confidence.CERTAIN)
            if trial.form == function.homework and any(trial.answers):
                return self.accept(function, trial, Confidence.CERTAIN)
        raise self.does_not_fit(function, Confidence.CERTAIN)

    def fitting(self, candidates: list[Candidate]) -> list[Candidate]:
        """Those that fit a form. What such a one calls is just its helper, unless it is random."""
        found: list[Candidate] = []
        # One that calls another reaches more names, and so comes before it.
        for function in sorted(candidates, key=reach, reverse=True):
            is_helper = any(it.calls(function) and not self.trial(it).is_random() for it in found)
            if not is_helper and self.has_a_form(function):
                found.append(function)
        return found

    def crashing_players(self, candidates: list[Candidate]) -> list[Candidate]:
        """A helper may win, block and else return nothing. One that then crashes was to move."""
        named = [function for function in candidates if sounds_like_a_player(function.name)]
        return [it for it in named if self.careful_despite_faults(it) and self.trial(it).crashes]

    def careful_despite_faults(self, function: Candidate) -> Trial | None:
        """Too many of its answers are faulty for a fit, but its wins and blocks prove its form."""
        fit = self.fit(function)
        if not fit or fit.lack or not fit.intended:
            return None
        return fit.intended if fit.intended.is_careful_on_a_side() else None

    def likeliest(self, fitting: list[Candidate]) -> Candidate:
        left = [it for it in fitting if not self.trial(it).is_random()] or fitting
        left = [it for it in left if not any(other.calls(it) for other in left)] or left
        if len(left) == 1:
            return left[0]
        # A name decides only for a function that plays perfectly, or plainly best.
        named = [function for function in left if sounds_like_a_player(function.name)]
        if len(named) == 1 and self.trial(named[0]).is_careful_on_a_side():
            others = [self.trial(function) for function in left if function is not named[0]]
            if self.trial(named[0]).is_perfect() or not any(
                map(Trial.is_careful_on_a_side, others)
            ):
                return named[0]
        names = " and ".join(sorted(function.name for function in left))
        raise self.doubt(f"{names} could each be the player", Confidence.LIKELY)

    def accept(self, function: Candidate, trial: Trial, confidence: Confidence) -> Choice:
        lack = trial.lack or missing_set_up(self.loader, {function.name})
        if lack:
            raise Refusal(lack, confidence)
        is_as_asked = confidence is Confidence.CERTAIN and trial.form == OWN_FORM
        if not is_as_asked and not trial.is_careful_on_a_side():
            self.require_right_call(function, trial, confidence)
        name, parameters = function.name, function.parameters
        return Choice(name, parameters, trial.form, trial.answers_with_index, confidence)

    def require_right_call(self, function: Candidate, trial: Trial, confidence: Confidence) -> None:
        """It plays badly. That is graded only if nothing says that it was called in the wrong way."""
        state = game_state(self.file, function.usage)
        if state:
            why = f"{function.name} depends on the global variable {state}, which is set elsewhere"
            raise self.doubt(why, confidence)
        if trial.form.marks == DIGITS and function.uses_letters():
            why = (
                f'{function.name} looks for "X" or "O", but takes no empty mark that goes with them'
            )
            raise self.doubt(why, confidence)

    def nothing_fits(self, candidates: list[Candidate]) -> Refusal:
        for function in sorted(candidates, key=reach, reverse=True):
            fit = self.fit(function)
            if sounds_like_a_player(function.name) or (fit and fit.lookalike):
                return self.does_not_fit(function, Confidence.LIKELY)
        sounds_so = any(has_a_players_name(self.outline, name) for name in self.outline.definitions)
        confidence = Confidence.POSSIBLE if sounds_so else Confidence.NONE
        for fit in self.fits.values():
            if fit and fit.lack:
                return Refusal(fit.lack, confidence)
        return self.doubt("no function has a form that ttt knows", confidence)

    def does_not_fit(self, function: Candidate, confidence: Confidence) -> Refusal:
        fit = self.fit(function)
        if not fit:
            return self.doubt(f"{function.name} ends Python, or waits for ever", confidence)
        if fit.lack:
            return Refusal(fit.lack, confidence)
        if fit.lookalike:
            call = example_call(function, fit.lookalike, self.probes[0])
            why = f"{function.name} wants marks that ttt does not know, as in {call}"
        else:
            trial = fit.intended or fit.trial
            flaw, probe = trial.flaw()
            call = example_call(function, trial.form, probe)
            why = f"{function.name} {flaw}, when it is called as {call}. No other form fits either"
        return self.doubt(why, confidence)

    def doubt(self, why: str, confidence: Confidence) -> Refusal:
        # One of these may be why nothing fits.
        failed = [it.note() for it in self.loader.left_out if it.kind is Kind.FAILED]
        why = ".\n".join([why, *failed[:3]])
        return in_doubt(self.loader.path.name, why, listing(self.outline), confidence)

    def fit(self, function: Candidate) -> Fit | None:
        if function.name not in self.fits:
            self.fits[function.name] = find_fit(self.loader, function, self.probes)
        return self.fits[function.name]

    def trial(self, function: Candidate) -> Trial:
        fit = self.fit(function)
        return fit.trial if fit else Trial(OWN_FORM, self.probes)


def example_call(function: Candidate, form: Form, probe: Probe) -> str:
    return f"{function.name}({', '.join(map(repr, form.arguments(probe.cells, probe.me)))})"


def reach(function: Candidate) -> int:
    return len(function.usage.reads)


def confidence_in(function: Candidate, trial: Trial) -> Confidence:
    if trial.is_random():
        return Confidence.RANDOM
    sounds_so = sounds_like_a_player(function.name) or may_give_a_move(function.name)
    return Confidence.LIKELY if sounds_so or trial.is_careful() else Confidence.POSSIBLE
