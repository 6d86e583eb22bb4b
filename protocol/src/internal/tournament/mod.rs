//! Who meets whom in a tournament, and who comes where. Players are known by their seeds, from 0.
//!
//! - A [`Scoreboard`] holds the rounds so far, and each [`Pairing`] in them its [`GameResult`]s.
//! - `pair` makes the next round, with `swiss` for that system.
//! - `rank` turns the results into a [`Ranked`] row for each player.
//! - `messages` puts both into the shapes of the wire.

mod messages;
mod pair;
mod pairing;
mod rank;
mod scoreboard;
mod swiss;

pub use self::messages::Heading;
pub use self::pair::{MOST_ENTRANTS, MOST_IN_A_ROUND_ROBIN, round_count, round_robin_round};
pub use self::pairing::{GameResult, MoveTimes, Pairing};
pub use self::rank::Ranked;
pub use self::scoreboard::Scoreboard;
