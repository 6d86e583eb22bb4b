//! A position as a call that the player's author can paste and run.

use ttt_protocol::Board;
use ttt_protocol::wire::{GameId, Invitation, ServerMessage};

use super::spelling::Spelling;
use super::warm_up::WARM_UP_TIME;

/// How a player's author can put a position to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Call {
    /// A built-in player has no author to tell.
    #[default]
    None,
    /// The shell command that starts a program.
    Program(String),
    /// The name of a Python function.
    Python(String),
    Scheme {
        function: String,
        /// Beginning Student has no quoted lists.
        quoted_lists: bool,
    },
}

impl Call {
    /// Text to paste into a shell or a REPL.
    pub fn write(&self, board: Board) -> Option<String> {
        let rows = board.rows();
        let me = board.turn()?.number();
        Some(match self {
            Self::None => return None,
            Self::Program(command) => {
                let invitation = Invitation::new(GameId(1), board, WARM_UP_TIME)?;
                let line = serde_json::to_string(&ServerMessage::Invitation(invitation)).ok()?;
                format!("echo '{line}' | {command}")
            }
            Self::Python(function) => format!("{function}({rows:?}, {me})"),
            Self::Scheme { function, quoted_lists: true } => {
                let rows = rows.map(|[a, b, c]| format!("({a} {b} {c})")).join(" ");
                format!("({function} '({rows}) {me})")
            }
            Self::Scheme { function, quoted_lists: false } => {
                let rows = rows.map(|[a, b, c]| format!("(list {a} {b} {c})")).join(" ");
                format!("({function} (list {rows}) {me})")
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
        let scheme = |quoted_lists| {
            Call::Scheme { function: "f".into(), quoted_lists }.write(board).unwrap()
        };
        assert_eq!(scheme(true), "(f '((1 1 0) (2 0 0) (0 2 0)) 1)");
        assert_eq!(scheme(false), "(f (list (list 1 1 0) (list 2 0 0) (list 0 2 0)) 1)");
        assert_eq!(
            Call::Python("f".into()).write(board).unwrap(),
            "f([[1, 1, 0], [2, 0, 0], [0, 2, 0]], 1)"
        );
    }
}
