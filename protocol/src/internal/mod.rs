//! What `ttt-server` and `ttt-client` share. None of it is promised: it may change in any release.
//!
//! - [`AnyBoard`], [`AnyMoves`], [`AnySquare`], [`AnyLevel`] and [`AnyMessage`] are of either variant.
//! - One game: a [`Referee`] hands out each [`Turn`], and declares the [`Ending`].
//! - A [`RunningClock`] tells the time that counts against a player.
//! - [`best_squares`] are the moves that are no blunder.
//! - [`review`] judges each move of a game, and a [`Rating`] is a player's strength as shown.
//! - [`tournament`] pairs and ranks players, and the [`show`] presents them.
//! - [`Name`] and [`room_key`] say which names and rooms are allowed, and which are the same.
//! - [`LineDecoder`] cuts a stream into lines; [`decode`] and [`encode`] turn them into messages.
//! - `constructors` and `points` add to the types of [`wire`](crate::wire).

mod any;
mod best_squares;
mod clock;
mod constructors;
mod ending;
mod lines;
mod names;
mod points;
mod rating;
mod referee;
mod review;
pub mod show;
pub mod tournament;
mod turn;

pub use self::any::{
    AnyBoard, AnyGameOver, AnyGameSummary, AnyIllegalMove, AnyMessage, AnyMoves, AnyPosition,
    AnySquare, AnyStart, ByVariant, NotALevel, VARIANTS, WrongLevel,
};
pub use self::best_squares::best_squares;
pub use self::clock::RunningClock;
pub use self::ending::Ending;
pub use self::lines::{LineDecoder, LineError, MAX_CLIENT_LINE};
pub use self::names::{BadName, Name, NameKey, TOKEN_LENGTH, room_key, title};
pub use self::rating::{Rating, Results};
pub use self::referee::{Referee, Refusal, Terms};
pub use self::review::{Step, review};
pub use self::turn::Turn;
pub use crate::escape::{excerpt, is_unsafe};
pub use crate::rules::ByMark;
pub use crate::strategy::any_level::AnyLevel;
pub use crate::strategy::search::search;
pub use crate::wire::codec::{decode, encode};
pub use crate::wire::values::{LONGEST_PAUSE, MOVE_MS, milliseconds};
