//! What waits for a bot's player, which does one thing at a time while its games run at once.

use std::collections::VecDeque;

use ttt_protocol::internal::{AnyMoves, Ending};
use ttt_protocol::wire::GameId;

use crate::online::{OpenTurn, Session};
use crate::player::{Answer, LoadError, Player, Question, Readiness};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Begin(GameId),
    Turn(OpenTurn),
    End(GameId, Option<(AnyMoves, Ending)>),
    /// Restarts a player that has ended. Turns that close meanwhile are then never put to it.
    GetReady,
}

/// What came of a job.
pub struct Done {
    pub readiness: Readiness,
    pub answered: Option<(OpenTurn, Answer)>,
}

/// Oldest first. It holds at most two jobs for each game that the session or the player has.
#[derive(Default)]
pub struct Jobs(VecDeque<Job>);

impl Jobs {
    pub fn begin(&mut self, game: GameId) {
        self.0.push_back(Job::Begin(game));
    }

    /// It takes the place of an earlier turn in the same game.
    pub fn turn(&mut self, turn: OpenTurn) {
        self.remove_turn(turn.game);
        self.0.push_back(Job::Turn(turn));
    }

    /// A player that has not yet heard of a game hears nothing of it.
    pub fn end(&mut self, game: GameId, result: Option<(AnyMoves, Ending)>) {
        self.remove_turn(game);
        match self.0.iter().position(|job| *job == Job::Begin(game)) {
            Some(untold) => {
                self.0.remove(untold);
            }
            None => self.0.push_back(Job::End(game, result)),
        }
    }

    pub fn get_ready(&mut self) {
        if self.0.front() != Some(&Job::GetReady) {
            self.0.push_front(Job::GetReady);
        }
    }

    /// The next job, passing over turns that are no longer open.
    pub fn pop(&mut self, session: &Session) -> Option<Job> {
        loop {
            match self.0.pop_front()? {
                Job::Turn(turn) if !session.is_open(&turn) => {}
                job => return Some(job),
            }
        }
    }

    fn remove_turn(&mut self, game: GameId) {
        self.0.retain(|job| !matches!(job, Job::Turn(turn) if turn.game == game));
    }
}

impl Job {
    /// Fails if the player has ended, and does not start again.
    pub async fn run(self, player: &Player) -> Result<Done, LoadError> {
        let readiness = match self {
            Self::Begin(_) | Self::Turn(_) | Self::GetReady => player.get_ready().await?,
            // It may have been the last game.
            Self::End(..) => Readiness::Ready,
        };
        let mut answered = None;
        match self {
            Self::Turn(open) => {
                let question = Question {
                    waited: open.since.elapsed(),
                    ..Question::in_game(open.game, open.turn)
                };
                answered = Some((open, player.ask(question).await));
            }
            Self::Begin(game) => player.begin_game(game).await,
            Self::End(game, result) => player.end_game(game, result).await,
            Self::GetReady => {}
        }
        Ok(Done { readiness, answered })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_that_come_and_go_behind_a_busy_player_leave_no_jobs() {
        let mut jobs = Jobs::default();
        for game in (2..100).map(GameId) {
            jobs.begin(game);
            jobs.end(game, None);
        }
        jobs.end(GameId(1), None);
        assert_eq!(jobs.0, [Job::End(GameId(1), None)]);
    }
}
