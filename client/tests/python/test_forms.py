"""How the Python host gives a position, and reads an answer."""

import collections
import unittest

from ttt_host.forms import BOOK_FORM, CS50_FORM, DIGITS, FLAT, OWN_FORM, form_of, known_forms

CELLS = [1, 0, 0, 0, 0, 0, 0, 0, 2]
FLAT_FORM = form_of(FLAT, DIGITS, takes_me=False)


class Forms(unittest.TestCase):
    def test_each_layout_has_the_top_left_in_its_own_place(self):
        self.assertEqual(OWN_FORM.arguments(CELLS, 1), ([[1, 0, 0], [0, 0, 0], [0, 0, 2]], 1))
        self.assertEqual(FLAT_FORM.arguments(CELLS, 1), (CELLS,))
        self.assertEqual(BOOK_FORM.arguments(CELLS, 2), (list("   O   X  "), "O"))

    def test_an_answer_is_any_sequence_or_an_index_into_a_flat_board(self):
        for answer in [(0, 2), [0, 2], collections.deque([0, 2]), range(0, 3, 2)]:
            self.assertEqual(CS50_FORM.read(answer), [0, 2])
        self.assertEqual([FLAT_FORM.read(2), BOOK_FORM.read(9)], [[0, 2], [0, 2]])
        for form, answer in [(OWN_FORM, 2), (FLAT_FORM, 9), (FLAT_FORM, True), (BOOK_FORM, 0)]:
            self.assertIsNone(form.read(answer))

    def test_ttts_own_form_comes_first_and_then_the_mark_that_the_code_holds(self):
        forms = list(known_forms(["X", "_"], takes_me=True))
        self.assertEqual((forms[0], forms[4].marks[0]), (OWN_FORM, "_"))
        self.assertEqual(len(set(forms)), 28)
