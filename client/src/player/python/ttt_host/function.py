"""Finds a file's player, and calls it.

The argument is the file. The request is JSON, as `request.rs` writes it.
In: a line a move, as digits: the cells, `me`, and in Ultimate each legal row and column.
Out: a line of JSON for the file, and one for each move. What the function prints goes to stderr.
"""

from __future__ import annotations

import contextlib
import json
import random
import sys
from pathlib import Path
from typing import Any

from ttt_host.adapter import Adapter
from ttt_host.candidates import could_be_called
from ttt_host.choice import Choice, Chooser
from ttt_host.errors import PYTHON, describe
from ttt_host.forms import OWN_FORM, Form
from ttt_host.isolation import Isolation
from ttt_host.left_out import notes
from ttt_host.names import defined_names, may_give_a_move, sounds_like_a_player
from ttt_host.pipes import Pipes, as_line
from ttt_host.player import Player
from ttt_host.refusal import Confidence, Refusal
from ttt_host.submission import main_module
from ttt_host.top_level import Loader
from ttt_host.trial import Probe
from ttt_host.ultimate import choose_for_ultimate, takes_three, ultimate_arguments

# Under this name the `if __name__ == "__main__"` part does not run. It is the name that
# multiprocessing's workers give to the main file, so they find its functions.
MODULE_NAME = "__mp_main__"


def load(path: Path, request: dict[str, Any], isolation: Isolation) -> Player:
    known = request["known"]
    name = known["function"] if known else request["function"]
    probes = [Probe(**probe) for probe in request["probes"]]
    adapter = Adapter(**request["adapter"]) if request["adapter"] else None

    # The same statements must run at a restart as did when the player was found.
    wanted = adapter.names if adapter else {request["function"] or ""}
    is_ultimate = request["variant"] == "ultimate"
    loader = Loader(path, wanted, takes_three if is_ultimate else could_be_called, isolation)
    file = loader.run(request["text"], main_module(path, MODULE_NAME, loader.run))

    if adapter:
        if not known:
            adapter.try_out(loader, file, probes)
        choice = Choice("play", ["board", "me"], OWN_FORM, False, Confidence.CERTAIN)
        return Player(adapter.player(file.module), choice, loader)
    if known:
        choice = Choice(**{**known, "form": Form(**known["form"])})
    elif is_ultimate:
        choice = choose_for_ultimate(loader, file, name)
    else:
        chooser = Chooser(loader, file, probes)
        several = request["is_one_of_several"]
        choice = chooser.named(name) if name else chooser.search(is_one_of_several=several)
    return Player(getattr(file.module, choice.function), choice, loader)


def refusal_for(error: BaseException, path: Path, text: str) -> Refusal:
    if isinstance(error, Refusal):
        return error
    # The file does not compile, so only its text can tell whether it was meant as the player.
    names = defined_names(text.replace('"', "\n") if path.suffix == ".ipynb" else text)
    confidence = Confidence.POSSIBLE if names else Confidence.NONE
    if any(sounds_like_a_player(name) or may_give_a_move(name) for name in names):
        confidence = Confidence.LIKELY
    return Refusal(f"{describe(error, path)} ({PYTHON})", confidence)


def seed_numpy(seed: int) -> None:
    """NumPy has a generator of its own, and is too slow to import for those who do not use it."""
    with contextlib.suppress(KeyError, AttributeError):
        sys.modules["numpy"].random.seed(seed % 2**32)


def main(request_text: str) -> None:
    path = Path(sys.argv[1]).absolute()
    request = json.loads(request_text)
    random.seed(request["seed"])
    pipes = Pipes()

    try:
        if request["text"] is None:
            Adapter(**request["adapter"])
            pipes.send(as_line({"type": "ready"}))
            return
        player = load(path, request, Isolation(pipes))
    except BaseException as error:
        refusal = refusal_for(error, path, request["text"] or "")
        confidence = refusal.confidence.value
        pipes.send(as_line({"type": "refused", "error": str(refusal), "confidence": confidence}))
        return
    choice = {**player.choice._asdict(), "form": player.choice.form._asdict()}
    pipes.send(as_line({"type": "ready", "choice": choice, "notes": notes(player.loader.left_out)}))

    seed_numpy(request["seed"])
    for digits in pipes.positions():
        if request["variant"] == "ultimate":
            arguments = ultimate_arguments(digits)
        else:
            arguments = player.choice.form.arguments(digits[:9], digits[9])
        pipes.send(player.answer(arguments))
