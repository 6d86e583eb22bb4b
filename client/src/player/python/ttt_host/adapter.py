"""The teacher's file, whose `play(student, board, me)` calls a student's code in its own way."""

from __future__ import annotations

import ast
import inspect
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import ModuleType

from ttt_host.candidates import accepts
from ttt_host.errors import ADAPTER_FOLDER, describe
from ttt_host.forms import OWN_FORM
from ttt_host.imports import compile_flags
from ttt_host.needs import missing_set_up
from ttt_host.outline import Usage, collect
from ttt_host.refusal import Confidence, Refusal
from ttt_host.top_level import LoadedFile, Loader
from ttt_host.trial import SCREENING, Examiner, Probe

# An adapter that is slower than this is taken to work.
SECONDS_A_CALL = 0.2


class Adapter:
    def __init__(self, name: str, text: str) -> None:
        """Runs the adapter's top-level code."""
        path = ADAPTER_FOLDER / name
        module = ModuleType("ttt_adapter")
        sys.modules[module.__name__] = module
        try:
            tree = ast.parse(text, str(path))
            exec(compile(tree, str(path), "exec", compile_flags(text)), vars(module))
        except BaseException as error:
            raise Refusal(describe(error, Path(name)), Confidence.CERTAIN) from None
        play = getattr(module, "play", None)
        if not callable(play) or not accepts(inspect.signature(play), 3):
            message = f"the adapter {name} must define play(student, board, me)"
            raise Refusal(message, Confidence.CERTAIN)
        self.play: Callable[..., object] = play
        usage = Usage()
        collect(tree, usage)
        # Whatever it takes from the student's module is among these.
        self.names = usage.words | usage.strings

    def player(self, student: ModuleType) -> Callable[..., object]:
        return partial(self.play, student)

    def try_out(self, loader: Loader, file: LoadedFile, probes: list[Probe]) -> None:
        """Refuses a file on which the adapter fails at once, rather than failing at each position."""
        examiner = Examiner(loader, self.player(file.module), probes[:SCREENING], SECONDS_A_CALL)
        trial = loader.isolation.run("adapter", partial(examiner.try_form, OWN_FORM))
        lack = (trial and trial.lack) or missing_set_up(loader, self.names)
        if lack:
            raise Refusal(lack, Confidence.CERTAIN)
        if trial and trial.first_crash and trial.only_crashes() and not trial.timed_out:
            # A file that has nothing which the adapter names is likely a helper or a test.
            has_any = bool(self.names.intersection(file.outline.definitions))
            raise Refusal(trial.first_crash[0], Confidence.LIKELY if has_any else Confidence.NONE)
