//! What each kind of player must be able to do.

use std::process::ExitStatus;
use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMoves, ByMark, Ending, Turn};
use ttt_protocol::wire::{GameId, Points};

use super::answer::Answer;
use super::error::LoadError;

/// One kind of player, with all its state. Its task makes one call at a time.
pub(super) trait Runner: Sized + Send + 'static {
    /// Without one it is always ready, and is not asked to [`get_ready`](Self::get_ready).
    const HAS_PROCESS: bool = false;

    fn answer(&mut self, question: Question) -> impl Future<Output = Answer> + Send;

    /// Starts it again if it has ended or been stopped. If that fails, its next answer is a crash.
    fn get_ready(&mut self) -> impl Future<Output = Result<Readiness, LoadError>> + Send {
        async { Ok(Readiness::Ready) }
    }

    /// Comes before the first turn of a game. On a server, games may overlap.
    fn game_began(&mut self, _game: GameId) {}

    /// Comes after a game's last turn, for a runner that keeps or passes on something by game.
    /// `end` is `None` for a game that goes on without this player.
    fn game_ended(
        &mut self,
        _game: GameId,
        _end: Option<GameEnd>,
    ) -> impl Future<Output = ()> + Send {
        async {}
    }

    /// Comes last, at an orderly end. It takes a second at most, beyond learning from a result.
    fn finish(self) -> impl Future<Output = ()> + Send {
        async {}
    }
}

/// How a player was found, that is now ready for a turn.
#[derive(Clone, Copy, Debug)]
pub enum Readiness {
    Ready,
    /// Its process had ended between two turns, and has been started again.
    HadEnded(ExitStatus),
}

/// How a game has ended, as it is told to the player of the side `me`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameEnd {
    pub me: Mark,
    pub moves: AnyMoves,
    pub ending: Ending,
    /// The series with this game, where a server keeps one.
    pub score: Option<ByMark<Points>>,
}

/// A turn, as it is put to a player.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// `None` for a position that belongs to no game, as in `check`.
    pub game: Option<GameId>,
    pub turn: Turn,
    /// How much of the turn's time went by while the player was busy with other games. The player
    /// is told what is really left, but is not stopped for having had to wait.
    pub waited: Duration,
    /// How long it can take without making the turns of other games late, if any wait.
    pub fair_share: Option<Duration>,
}

impl Question {
    pub fn in_game(game: GameId, turn: Turn) -> Self {
        Self { game: Some(game), turn, waited: Duration::ZERO, fair_share: None }
    }

    /// How much of its clock a player that can stop at will may still use. Half is left for the
    /// network, and for a computer that is busy.
    pub fn time_to_think(self) -> Option<Duration> {
        let own = self.turn.time.map(|time| (time / 2).saturating_sub(self.waited));
        own.into_iter().chain(self.fair_share).min()
    }

    pub fn outside_a_game(turn: Turn) -> Self {
        Self { game: None, turn, waited: Duration::ZERO, fair_share: None }
    }
}
