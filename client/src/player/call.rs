//! A position as a call that the player's author can paste and run.

use ttt_protocol::wire::{GameId, Invitation, ServerMessage};
use ttt_protocol::{Board, Mark};

use super::python_call::PythonCall;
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
    Python(Box<PythonCall>),
    /// The name of the teacher's adapter, through which a Python file is called.
    Adapter(String),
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
        let turn = board.turn()?;
        let me = turn.number();
        Some(match self {
            Self::None => return None,
            Self::Program(command) => {
                let invitation = Invitation::new(GameId(1), board, WARM_UP_TIME)?;
                let line = serde_json::to_string(&ServerMessage::Invitation(invitation)).ok()?;
                format!("echo '{line}' | {command}")
            }
            Self::Python(choice) => choice.call(board, turn),
            Self::Adapter(_) => format!("play(student, {rows:?}, {me})"),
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

    /// What was chosen as the player, and how it is called.
    pub fn describe(&self) -> Option<String> {
        Some(match self {
            Self::None => return None,
            Self::Program(command) => format!("the program {command}"),
            Self::Python(choice) => choice.describe(),
            Self::Adapter(name) => format!("play(student, board, me) of the adapter {name}"),
            Self::Scheme { function, .. } => format!("({function} board me)"),
        })
    }

    /// What it is given as `me`, if it is given that.
    pub fn side(&self, me: Mark) -> Option<String> {
        match self {
            Self::Python(choice) => choice.side(me),
            Self::Adapter(_) => None,
            _ => Some(me.number().to_string()),
        }
    }

    /// Whether it answers the homework of Harvard's CS50 AI.
    pub fn is_cs50(&self) -> bool {
        matches!(self, Self::Python(choice) if choice.is_cs50())
    }

    /// How squares are written for a player that has not written one itself.
    pub fn usual_spelling(&self) -> Spelling {
        match self {
            Self::None | Self::Program(_) => Spelling::Name,
            Self::Python(choice) => choice.spelling(),
            Self::Adapter(_) => Spelling::Tuple,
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
    }
}
