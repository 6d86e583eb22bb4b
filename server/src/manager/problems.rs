//! The errors that are sent from more than one place.

use std::fmt::Display;

use ttt_protocol::internal::{BadName, MOVE_MS};
use ttt_protocol::wire::{Code, GameId, PROTOCOL, Problem};

pub(super) fn unsupported_protocol(spoken: u64) -> Problem {
    let why = format!("this server speaks protocol {PROTOCOL}, not {spoken}");
    Problem::new(Code::UnsupportedProtocol, why)
}

/// `why` completes a sentence that begins with the game, as in "game 7 has ended".
pub(super) fn unknown_game(game: GameId, why: &str) -> Problem {
    Problem::new(Code::UnknownGame, format!("game {game} {why}")).about(game)
}

pub(super) fn check_move_ms(move_ms: u64) -> Result<(), Problem> {
    if MOVE_MS.contains(&move_ms) {
        return Ok(());
    }
    Err(Problem::new(Code::BadMessage, "move_ms is 100 to 3,600,000; choose a time in that range"))
}

pub fn unknown_kind() -> Problem {
    Problem::new(Code::BadMessage, r#"kind is "bot" or "human"; send one of those"#)
}

pub fn bad_name(why: BadName) -> Problem {
    Problem::new(Code::BadName, why.to_string())
}

pub fn unreadable(cause: impl Display) -> Problem {
    let why = format!("the database could not be read ({cause}); tell the server's operator");
    Problem::new(Code::Internal, why)
}
