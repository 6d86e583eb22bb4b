//! Each player's own way of writing things: a Scheme student has never seen `C3`.

use ttt_protocol::wire::{GameId, Invitation, ServerMessage};
use ttt_protocol::{Board, Mark, Square};

/// How a square is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spelling {
    /// `C3`
    #[default]
    Name,
    /// `[0, 2]`
    Array,
    /// `(0, 2)`
    Tuple,
    /// `(0 2)`
    List,
    /// `0 2`
    Bare,
}

impl Spelling {
    pub fn write(self, square: Square) -> String {
        match self {
            Self::Name => square.to_string(),
            _ => self.write_pair([square.row().into(), square.col().into()]),
        }
    }

    /// A row and a column, which need not be on the board.
    pub(super) fn write_pair(self, [row, col]: [i64; 2]) -> String {
        match self {
            Self::Name | Self::Array => format!("[{row}, {col}]"),
            Self::Tuple => format!("({row}, {col})"),
            Self::List => format!("({row} {col})"),
            Self::Bare => format!("{row} {col}"),
        }
    }
}

/// How a player's author can put a position to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Call {
    /// A built-in player has no author to tell.
    #[default]
    None,
    /// The shell command that starts a program.
    Program(String),
    Python(String),
    Scheme {
        function: String,
        /// Beginning Student has no quoted lists.
        quotes: bool,
    },
}

impl Call {
    /// Text to paste into a shell or a REPL.
    pub fn write(&self, board: Board) -> Option<String> {
        let (rows, me) = (board.rows(), board.turn().map(Mark::number)?);
        Some(match self {
            Self::None => return None,
            Self::Program(command) => {
                let invitation = Invitation::new(GameId(1), board, super::program::WARM_UP)?;
                let line = serde_json::to_string(&ServerMessage::Invitation(invitation)).ok()?;
                format!("echo '{line}' | {command}")
            }
            Self::Python(function) => format!("{function}({rows:?}, {me})"),
            Self::Scheme { function, quotes } => {
                let (quote, list) = if *quotes { ("'", "") } else { ("", "list ") };
                let rows = rows.map(|[a, b, c]| format!("({list}{a} {b} {c})")).join(" ");
                format!("({function} {quote}({list}{rows}) {me})")
            }
        })
    }

    /// How squares are written for a player that has not written one itself.
    pub fn usual_spelling(&self) -> Spelling {
        match self {
            Self::None | Self::Program(_) => Spelling::Name,
            Self::Python(_) => Spelling::Tuple,
            Self::Scheme { .. } => Spelling::List,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_in_the_players_own_language() {
        let board = Board::try_from([[1, 1, 0], [2, 0, 0], [0, 2, 0]]).unwrap();
        let scheme = |quotes| Call::Scheme { function: "f".into(), quotes }.write(board).unwrap();
        assert_eq!(scheme(true), "(f '((1 1 0) (2 0 0) (0 2 0)) 1)");
        assert_eq!(scheme(false), "(f (list (list 1 1 0) (list 2 0 0) (list 0 2 0)) 1)");
        assert_eq!(
            Call::Python("f".into()).write(board).unwrap(),
            "f([[1, 1, 0], [2, 0, 0], [0, 2, 0]], 1)"
        );
    }
}
