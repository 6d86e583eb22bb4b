"""Finds the form in which one function wants to be called."""

from __future__ import annotations

from typing import NamedTuple

from ttt_host.candidates import Candidate
from ttt_host.forms import DIGITS, EMPTY_MARKS, OWN_FORM, Form, known_forms, lookalikes
from ttt_host.top_level import Loader
from ttt_host.trial import LEGAL_IN_SCREENING, Examiner, Probe, Trial

# Given a wrong board, many functions look for a free square for ever. So all forms are tried
# quickly first, and only if none fits do the likeliest get more time, for fewer positions.
QUICK_SECONDS = 0.03
# The seconds for a call, and for how many forms.
SLOW_ROUNDS = [(1.5, 3), (15.0, 1)]
PROBES_IN_A_SLOW_ROUND = 14

# By how many positions a form must do better to take the place of a likelier one.
MARGIN = 3
MARGIN_FOR_LOOKALIKE = 5


class Fit(NamedTuple):
    # That of the best form, or of the likeliest one if none fits.
    trial: Trial
    # A form that ttt does not know, in which the function plays plainly better.
    lookalike: Form | None
    # What it needs and cannot have, in whichever form that showed.
    lack: str | None
    # If no form fits, the trial of the form that the function is most likely written for.
    intended: Trial | None = None

    def fits(self) -> bool:
        return self.trial.fits() and not self.lookalike


def plainly_has_own_form(loader: Loader, function: Candidate, probes: list[Probe]) -> bool:
    """Whether it is written just as ttt's docs say, and so need be asked only once."""
    has_text_marks = any(mark in function.constants for mark in EMPTY_MARKS if mark)
    if not function.may_have_own_form() or function.parameters[1] != "me" or has_text_marks:
        return False
    examiner = Examiner(loader, function.function, probes[:1], QUICK_SECONDS)
    trial = loader.isolation.run(
        f"own form of {function.name}", lambda: examiner.try_form(OWN_FORM)
    )
    return bool(trial and any(trial.answers))


def find_fit(loader: Loader, function: Candidate, probes: list[Probe]) -> Fit | None:
    """The result is None if the function ends Python."""

    def examine() -> Fit:
        examiner = Examiner(loader, function.function, probes, QUICK_SECONDS)
        trials = try_forms(examiner, likeliest_first(function), function)
        latest = {trial.form: trial for trial in trials}
        is_just_slow = function.may_have_own_form() and trials[0].timed_out
        for seconds, most_forms in [] if is_just_slow else SLOW_ROUNDS:
            undecided = [trial.form for trial in trials if trial.timed_out][:most_forms]
            if not undecided or any(trial.fits() for trial in trials):
                break
            examiner = examiner._replace(seconds=seconds, probes=probes[:PROBES_IN_A_SLOW_ROUND])
            trials = try_forms(examiner, undecided, function)
            latest.update((trial.form, trial) for trial in trials)
        fit = best_fit(examiner, trials, function)
        if fit.trial.fits():
            return fit
        return fit._replace(intended=max(latest.values(), key=lambda it: promise(it, function)))

    return loader.isolation.run(f"fit of {function.name}", examine)


def likeliest_first(function: Candidate) -> list[Form]:
    forms = list(known_forms(function.constants, takes_me=function.takes_me()))
    # With `me`, digits are ttt's own form, and stay first.
    if function.uses_letters() and not function.takes_me():
        forms.sort(key=lambda form: form.marks == DIGITS)
    return sorted(forms, key=lambda form: form != function.homework)


def try_forms(examiner: Examiner, forms: list[Form], function: Candidate) -> list[Trial]:
    trials: list[Trial] = []
    layout = None
    for form in forms:
        # Once one form gets legal answers, only the marks that the code holds may do better.
        could_do_better = form.layout == layout and form.marks[0] in [0, None, *function.constants]
        if layout and not could_do_better:
            continue
        trial = examiner.try_form(form)
        trials.append(trial)
        needs_no_proof = form == function.homework or examiner.seconds > QUICK_SECONDS
        if trial.is_perfect() or (needs_no_proof and trial.is_careful()):
            break
        if trial.is_always_legal():
            layout = form.layout
    return trials


def best_fit(examiner: Examiner, trials: list[Trial], function: Candidate) -> Fit:
    best = trials[0]
    for trial in trials:
        if trial.fits() and trial.beats(best, MARGIN):
            best = trial
    if not best.fits():
        if not function.homework:
            best = max(trials, key=lambda trial: promise(trial, function))
        return Fit(best, None, next((trial.lack for trial in trials if trial.lack), None))
    if best.is_careful_on_a_side():
        return Fit(best, None, best.lack)
    examiner.look_for_chance(best)
    # In ttt's own homework, other marks than its own are a bug.
    is_as_asked = best.form == function.homework == OWN_FORM
    return Fit(best, None if is_as_asked else better_lookalike(examiner, best, function), best.lack)


def promise(trial: Trial, function: Candidate) -> tuple[int, ...]:
    """Of the forms that do not fit, the one with most of this shows the function's fault best."""
    empty = trial.form.marks[0]
    has_its_marks = empty in function.constants if function.uses_letters() else empty == 0
    is_as_asked = trial.form == function.homework and (has_its_marks or trial.form != OWN_FORM)
    # Luck gives a wrong form a legal answer or two.
    legal = len(trial.legal())
    gives_something = bool(trial.first_non_move and trial.first_non_move[0] != "None")
    return (
        trial.is_careful_on_a_side(),
        is_as_asked,
        has_its_marks and trial.crashes_in_any_form,
        legal if legal > LEGAL_IN_SCREENING else 0,
        has_its_marks,
        -trial.crashes,
        gives_something,
    )


def better_lookalike(examiner: Examiner, best: Trial, function: Candidate) -> Form | None:
    trials = (examiner.try_form(form) for form in lookalikes(best.form, function.constants))
    better = [trial for trial in trials if trial.beats(best, MARGIN_FOR_LOOKALIKE)]
    return max(better, key=lambda trial: len(trial.right())).form if better else None
