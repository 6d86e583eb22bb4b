"""Finds what else in a file may be the player, beside a function that fits a form."""

from __future__ import annotations

import ast

from ttt_host.candidates import Candidate, could_be_called
from ttt_host.names import ASKS_FOR_INPUT, is_an_aside, may_give_a_move, sounds_like_a_player
from ttt_host.outline import Outline
from ttt_host.trial import Trial


def rivals(outline: Outline, function: Candidate, trial: Trial) -> list[str]:
    """The worse the function plays, the less it takes to be its rival. A rival need fit no form."""
    others = [name for name in outline.definitions if name not in function.usage.reads]
    all_callers = [name for name in others if function.name in outline.reach_of([name]).reads]
    others = [
        name for name in others if not asks_for_input(outline, name) and not is_an_aside(name)
    ]
    named = rivals_by_name(outline, function)
    callers = [name for name in others if name in all_callers]

    if trial.is_random():
        searches = [name for name in others if calls_itself(outline, name)]
        movers = [name for name in others if may_give_a_move(name)]
        return list(dict.fromkeys(named + callers + searches + movers))
    # One that returns something may build on it. Any other caller just makes its move.
    builders = [name for name in callers if could_be_called(outline, name)]
    builders = [name for name in builders if name in named or may_give_a_move(name)]
    if trial.is_perfect_on_a_side():
        return builders
    if trial.is_careful_on_a_side():
        return list(dict.fromkeys([name for name in named if name not in callers] + builders))
    if sounds_like_a_player(function.name) or may_give_a_move(function.name):
        return list(dict.fromkeys(named + builders))
    # It plays badly and has no player's name, so it may just be the last resort of the game's code.
    return list(dict.fromkeys(named + all_callers))


def rivals_by_name(outline: Outline, function: Candidate) -> list[str]:
    others = [name for name in outline.definitions if name not in function.usage.reads]
    named = [name for name in others if has_a_players_name(outline, name)]
    return [name for name in named if not asks_for_input(outline, name)]


def has_a_players_name(outline: Outline, name: str) -> bool:
    """Whether a definition sounds like a player. A class does if one of its methods does."""
    node = outline.definitions[name]
    body = node.body if isinstance(node, ast.ClassDef) else []
    methods = [part.name for part in body if isinstance(part, ast.FunctionDef)]
    return any(map(sounds_like_a_player, [name, *methods]))


def asks_for_input(outline: Outline, name: str) -> bool:
    """Whether it is a person's turn, or the whole game. A class may be that and the player too."""
    is_class = isinstance(outline.definitions[name], ast.ClassDef)
    return not is_class and bool(outline.reach_of([name]).words & ASKS_FOR_INPUT)


def calls_itself(outline: Outline, name: str) -> bool:
    return name in outline.reach(outline.bodies[name]).reads
