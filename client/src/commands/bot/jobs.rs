//! What waits for a bot's player, which does one thing at a time while its games run at once.

use std::collections::VecDeque;
use std::time::Duration;

use ttt_protocol::wire::GameId;

use crate::online::{OpenTurn, Session};
use crate::player::{Answer, GameEnd, LoadError, Player, Question, Readiness};

/// Beyond this many jobs, the result of a game that the player has not heard of is dropped.
const MOST_JOBS_FOR_RESULTS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    Begin(GameId),
    Turn(OpenTurn),
    End(GameId, Option<GameEnd>),
    /// Restarts a player that has ended. Turns that close meanwhile are then never put to it.
    GetReady,
}

/// What came of a job.
pub struct Done {
    pub readiness: Readiness,
    pub answered: Option<(OpenTurn, Answer)>,
}

/// Oldest first. Beside results, it holds at most two jobs for each game that the session or the
/// player has.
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

    /// A player that has not yet heard of a game hears only its result.
    pub fn end(&mut self, game: GameId, end: Option<GameEnd>) {
        self.remove_turn(game);
        let untold = self.0.iter().position(|job| *job == Job::Begin(game));
        if let Some(untold) = untold {
            self.0.remove(untold);
        }
        if untold.is_none() || (end.is_some() && self.0.len() < MOST_JOBS_FOR_RESULTS) {
            self.0.push_back(Job::End(game, end));
        }
    }

    /// Tells the player of the games that have ended, when no other job is of use any more.
    pub async fn tell_ends(self, player: &Player) {
        for job in self.0 {
            if let Job::End(game, end) = job {
                player.end_game(game, end).await;
            }
        }
    }

    /// How long the job before these may take, if each waiting turn is to have as long.
    pub fn fair_share(&self) -> Option<Duration> {
        let waiting = self.0.iter().filter_map(|job| match job {
            Job::Turn(open) => question(open).time_to_think(),
            _ => None,
        });
        (2..).zip(waiting).map(|(turns_up_to_it, time)| time / turns_up_to_it).min()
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
    pub async fn run(
        self,
        player: &Player,
        fair_share: Option<Duration>,
    ) -> Result<Done, LoadError> {
        let readiness = match self {
            Self::Begin(_) | Self::Turn(_) | Self::GetReady => player.get_ready().await?,
            // It may have been the last game.
            Self::End(..) => Readiness::Ready,
        };
        let mut answered = None;
        match self {
            Self::Turn(open) => {
                let question = Question { fair_share, ..question(&open) };
                answered = Some((open, player.ask(question).await));
            }
            Self::Begin(game) => player.begin_game(game).await,
            Self::End(game, end) => player.end_game(game, end).await,
            Self::GetReady => {}
        }
        Ok(Done { readiness, answered })
    }
}

fn question(open: &OpenTurn) -> Question {
    Question { waited: open.since.elapsed(), ..Question::in_game(open.game, open.turn) }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use ttt_protocol::internal::{AnyBoard, Turn};
    use ttt_protocol::wire::Variant;

    use super::*;

    #[test]
    fn the_turn_that_can_wait_least_decides_the_share_of_those_before_it() {
        let mut jobs = Jobs::default();
        assert_eq!(jobs.fair_share(), None);
        // No time has gone by since an instant in the future.
        let since = Instant::now() + Duration::from_hours(1);
        for (game, seconds) in [(1, 60), (2, 60), (3, 8), (4, 60)] {
            let clock = Some(Duration::from_secs(seconds));
            let turn = Turn::new(AnyBoard::empty(Variant::Ultimate), clock).unwrap();
            jobs.turn(OpenTurn { game: GameId(game), turn, since });
        }
        assert_eq!(jobs.fair_share(), Some(Duration::from_secs(1)));
    }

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
