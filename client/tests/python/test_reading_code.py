"""The parts of the Python host that read a student's code without running it."""

import ast
import json
import unittest

from ttt_host import names
from ttt_host.candidates import parameters_to_give
from ttt_host.cells import as_python, read_cells
from ttt_host.outline import Outline, usage_of
from ttt_host.refusal import Refusal


class Cells(unittest.TestCase):
    def test_what_is_not_python_goes_and_each_line_keeps_its_number(self):
        for cell, python in [
            ("%matplotlib inline\nx = 1", "pass\nx = 1"),
            ("if x:\n    files = !ls\npip install a", "if x:\n    pass\npass"),
            ("\n%%time\nx = 1", "\n\nx = 1"),
            ("%time train()\nx = %time f()\n?print\nlen?", "train()\nx = f()\npass\npass"),
            ("%%bash\nls", ""),
            ("# hm\n x = 1\n if x:\n     y = 2\nz = 3", "# hm\nx = 1\nif x:\n    y = 2\nz = 3"),
            ("x = (a\n     %b)", "x = (a\n     %b)"),
        ]:
            with self.subTest(cell):
                self.assertEqual(as_python(cell), python)

    def test_old_notebooks_and_plain_python_are_read(self):
        old = {"worksheets": [{"cells": [{"cell_type": "code", "input": ["x = ", "1"]}]}]}
        for text in (json.dumps(old), "x = 1"):
            self.assertEqual([cell.text for cell in read_cells(text, "a.IPYNB")], ["x = 1"])

    def test_any_damage_is_named(self):
        for text in ['{"cells": [', "{}", '{"cells": 1}', '{"cells": [[]]}', '{"a":' * 100_000]:
            with self.subTest(text[:20]), self.assertRaisesRegex(Refusal, "a.ipynb: .* damaged"):
                read_cells(text, "/class/a.ipynb")


class Outlines(unittest.TestCase):
    CODE = """
def fill(size):
    global count
    count = size
    board = [cell for cell in START]
    board[0] = 1
    TABLE[size].append(board)
def set_up():
    fill(9)
    agent.train(games)
set_up()
"""

    def test_a_statement_reaches_the_globals_of_all_that_it_calls(self):
        statements = ast.parse(self.CODE).body
        usage = Outline(statements).reach(usage_of(statements[-1]))
        self.assertEqual(usage.reads, {"set_up", "fill", "START", "TABLE", "agent", "games"})
        self.assertEqual(
            (usage.binds, usage.alters, usage.passes), ({"count"}, {"TABLE"}, {"agent", "games"})
        )

    def test_a_definition_only_binds_its_name(self):
        usage = usage_of(ast.parse(self.CODE).body[0])
        self.assertEqual((usage.binds, usage.reads), ({"fill"}, set()))


class Names(unittest.TestCase):
    def test_a_players_name_is_told_from_a_helpers(self):
        for name in ["getAIMove", "best_move2", "alpha_beta", "compMove", "MiniMax"]:
            self.assertTrue(names.sounds_like_a_player(name), name)
        for name in ["main", "choose_first", "compare", "player_vs_computer", "random_ai"]:
            self.assertFalse(names.sounds_like_a_player(name), name)

    def test_a_second_parameter_with_a_default_is_given_only_if_it_is_the_mark(self):
        for function, given in [
            (lambda board, depth=2: 0, ["board"]),
            (lambda board, human="X": 0, ["board"]),
            (lambda board, me=1, depth=9: 0, ["board", "me"]),
            (lambda board, s="O": 0, ["board", "s"]),
            (lambda board, turn=None: 0, ["board"]),
            (lambda board, ai="O", human="X": 0, ["board"]),
            (lambda *arguments: 0, ["board", "me"]),
            (lambda board, me, depth: 0, []),
            (lambda board, *, depth: 0, []),
        ]:
            self.assertEqual(parameters_to_give(function, None, is_named=False), given)
