//! The function that the Python host has chosen, and the form in which it calls it.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ttt_protocol::{Board, Mark};

use super::confidence::Confidence;
use super::spelling::Spelling;

/// `choice.py` has the same, as `Choice`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct PythonCall {
    function: String,
    parameters: Vec<String>,
    form: Form,
    answers_with_index: bool,
    pub(super) confidence: Confidence,
}

/// `forms.py` has the same.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
struct Form {
    layout: Layout,
    /// What stands for an empty square, for X and for O.
    marks: [Value; 3],
    /// What `me` is for X and for O. It is empty for a function of the board alone.
    sides: Vec<Value>,
    /// What a number pad has at `[0]`.
    unused: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Layout {
    Rows,
    Flat,
    Keypad,
}

impl PythonCall {
    /// Whether it answers the homework of Harvard's CS50 AI.
    pub fn is_cs50(&self) -> bool {
        let Form { layout, marks: [empty, ..], sides, .. } = &self.form;
        self.function == "minimax" && *layout == Layout::Rows && empty.is_null() && sides.is_empty()
    }

    pub fn spelling(&self) -> Spelling {
        match (self.answers_with_index, self.form.layout) {
            (true, Layout::Flat) => Spelling::Index,
            (true, Layout::Keypad) => Spelling::Key,
            _ => Spelling::Tuple,
        }
    }

    /// What the function is given as `me`, if it takes that.
    pub fn side(&self, me: Mark) -> Option<String> {
        self.form.sides.get(usize::from(me.number()) - 1).map(literal)
    }

    /// A call to paste into Python.
    pub fn call(&self, board: Board, me: Mark) -> String {
        let Form { layout, marks, unused, .. } = &self.form;
        let [top, middle, bottom] =
            board.rows().map(|row| row.map(|cell| literal(&marks[usize::from(cell)])).join(", "));
        let board = match layout {
            Layout::Rows => format!("[[{top}], [{middle}], [{bottom}]]"),
            Layout::Flat => format!("[{top}, {middle}, {bottom}]"),
            Layout::Keypad => format!("[{}, {bottom}, {middle}, {top}]", literal(unused)),
        };
        match self.side(me) {
            Some(me) => format!("{}({board}, {me})", self.function),
            None => format!("{}({board})", self.function),
        }
    }

    /// Like `minimax(board), with three rows of "X", "O" and None`.
    pub fn describe(&self) -> String {
        let [empty, x, o] = self.form.marks.each_ref().map(literal);
        let layout = match self.form.layout {
            Layout::Rows => "three rows",
            Layout::Flat => "a list of nine",
            Layout::Keypad => "a number pad",
        };
        let parameters = self.parameters.join(", ");
        format!("{}({parameters}), with {layout} of {x}, {o} and {empty}", self.function)
    }
}

/// JSON writes numbers and these short strings as Python does.
fn literal(value: &Value) -> String {
    if value.is_null() { "None".into() } else { value.to_string() }
}
