//! What a child process has said in answer to a turn, and how a square is read from its text.

use anstream::adapter::strip_str;
use ttt_protocol::internal::{AnySquare, excerpt};
use ttt_protocol::wire::Variant;

use super::answer::{Fault, NonSquare, Shape};
use super::spelling::Spelling;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Reply {
    pub choice: Result<AnySquare, Fault>,
    pub spelling: Spelling,
    /// What a host has caught of its function's printing.
    pub printed: String,
    /// The child cannot go on.
    pub is_fatal: bool,
}

impl Reply {
    pub fn new(choice: Result<AnySquare, Fault>, spelling: Spelling) -> Self {
        Self { choice, spelling, printed: String::new(), is_fatal: false }
    }

    /// An answer of a row and a column, which need not be on the board.
    pub fn pair(variant: Variant, numbers: [i64; 2], spelling: Spelling) -> Self {
        match square_at(variant, numbers) {
            Some(square) => Self::new(Ok(square), spelling),
            None => {
                Self::non_square(&spelling.write_pair(numbers), Shape::Pair { numbers }, spelling)
            }
        }
    }

    pub fn non_square(text: &str, shape: Shape, spelling: Spelling) -> Self {
        Self::new(Err(Fault::NotASquare(NonSquare { text: excerpt(text, 120), shape })), spelling)
    }

    /// Reads text that looks like a square, whether or not it is on the board.
    pub fn from_text(variant: Variant, text: &str) -> Option<Self> {
        // Most of a flood of debug output is turned away here.
        if !(2..=48).contains(&text.len()) {
            return None;
        }
        if let Some((numbers, spelling)) = read_pair(text) {
            return Some(Self::pair(variant, numbers, spelling));
        }
        let name = text.trim_matches('"');
        match AnySquare::parse(variant, name) {
            Ok(square) => Some(Self::new(Ok(square), Spelling::Name)),
            Err(_) if looks_like_a_name(name) => {
                Some(Self::non_square(name, Shape::Other, Spelling::Name))
            }
            Err(_) => None,
        }
    }
}

/// A program's line without colours, which some print even into a pipe, and a byte-order mark.
pub(super) fn plain_line(line: &str) -> String {
    strip_str(line).to_string().trim_start_matches('\u{feff}').trim().to_owned()
}

fn square_at(variant: Variant, [row, col]: [i64; 2]) -> Option<AnySquare> {
    AnySquare::new(variant, row.try_into().ok()?, col.try_into().ok()?)
}

/// Whether it is a letter and a short number, such as `D4`.
fn looks_like_a_name(text: &str) -> bool {
    let number = text.strip_prefix(|c: char| c.is_ascii_alphabetic());
    number.is_some_and(|number| number.len() <= 2 && number.parse::<i8>().is_ok())
}

fn read_pair(text: &str) -> Option<([i64; 2], Spelling)> {
    let text = without_numpy_type(text);
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let (inside, spelling) = match (between('[', ']'), between('(', ')')) {
        (Some(inside), _) => (inside, Spelling::Array),
        (_, Some(inside)) if inside.contains(',') => (inside, Spelling::Tuple),
        (_, Some(inside)) => (inside, Spelling::List),
        _ => (text, Spelling::Bare),
    };
    let (row, col) = inside.split_once(',').or_else(|| inside.trim().split_once([' ', '\t']))?;
    let number = |text: &str| without_numpy_type(text.trim()).parse().ok();
    Some(([number(row)?, number(col)?], spelling))
}

/// `2` for `np.int64(2)`, as `numpy` prints it from version 2 on, and `[0, 2]` for `array([0, 2])`.
fn without_numpy_type(text: &str) -> &str {
    match text.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some((name, value)) if name.starts_with("np.") || name == "array" => value,
        _ => text,
    }
}
