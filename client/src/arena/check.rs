//! Asks players every position of the game.

use std::cell::Cell;
use std::cmp::Reverse;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use ttt_protocol::internal::Turn;

use super::answered::AnsweredPosition;
use super::grade::{Grade, StopReason};
use super::positions::POSITIONS;
use super::settings::RunSettings;
use crate::player::{ComputerError, Fault, LoadError, LoadInfo, Player, Question, Spec};
use crate::stopwatch::Stopwatch;

/// A player that runs out of time or memory this often is asked no more.
pub const MOST_TIMEOUTS: usize = 5;

/// One player's result.
pub struct GradedPlayer {
    pub spec: Spec,
    pub name: String,
    pub info: LoadInfo,
    pub grade: Grade,
}

/// One run of the grader.
struct Grader<'a> {
    settings: &'a RunSettings<'a>,
    /// The time for all of one player's answers.
    budget: Duration,
    positions_done: Cell<u64>,
    positions_in_all: u64,
}

/// Grades each player within `budget`. The results are in the order of `specs`.
pub async fn check(
    specs: &[Spec],
    budget: Duration,
    settings: &RunSettings<'_>,
) -> Vec<GradedPlayer> {
    let positions_in_all = (specs.len() * POSITIONS.len()) as u64;
    let grader = Grader { settings, budget, positions_done: Cell::new(0), positions_in_all };
    grader.report_progress(0);

    // Long files tend to be slow, and a slow one that started last would leave the other cores idle.
    let mut queue: Vec<_> = specs.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, spec)| Reverse(file_size(spec)));
    let mut results: Vec<_> = stream::iter(queue)
        .map(async |(index, spec)| (index, grader.grade(spec, settings.seed_for(index, 0)).await))
        .buffer_unordered(settings.jobs)
        .collect()
        .await;
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, graded)| graded).collect()
}

fn file_size(spec: &Spec) -> Option<u64> {
    Some(spec.file()?.metadata().ok()?.len())
}

impl Grader<'_> {
    async fn grade(&self, spec: &Spec, seed: u64) -> GradedPlayer {
        // These lie outside the work, so that a run which is stopped keeps what it has learned.
        let mut name = spec.name();
        let mut info = LoadInfo::default();
        let mut asked = Vec::new();
        let mut running = None;
        let work = async {
            let player = match spec.load(seed).await {
                Ok(player) => player,
                Err(LoadError::Player(error)) => return Ok(StopReason::DidNotLoad(error)),
                Err(LoadError::Computer(error)) => return Err(error),
            };
            player.name().clone_into(&mut name);
            info = player.info().clone();
            self.ask_all(running.insert(player), &mut asked).await
        };
        let finished = self.settings.unless_ended(work).await;
        if let Some(player) = running {
            self.settings.stop.run_until_cancelled(player.finish()).await;
        }
        self.report_progress(POSITIONS.len() - asked.len());

        let grade = Grade::new(&asked, finished.unwrap_or(StopReason::Interrupted));
        GradedPlayer { spec: spec.clone(), name, info, grade }
    }

    async fn ask_all(
        &self,
        player: &Player,
        asked: &mut Vec<AnsweredPosition>,
    ) -> Result<StopReason, ComputerError> {
        let mut stopwatch = Stopwatch::start();
        let mut timeouts = 0;
        let time = Some(self.settings.move_time);
        for turn in POSITIONS.iter().filter_map(|&board| Turn::new(board, time)) {
            if timeouts == MOST_TIMEOUTS {
                return Ok(StopReason::TooManyTimeouts);
            }
            if stopwatch.elapsed() >= self.budget {
                return Ok(StopReason::OutOfBudget);
            }
            if asked.last().is_some_and(|last| last.answer.choice.is_err()) {
                stopwatch.during(player.get_ready_if_it_starts()).await?;
            }
            let answer = stopwatch.during(player.ask(Question::outside_a_game(turn))).await;
            if matches!(answer.choice, Err(Fault::TimedOut(_) | Fault::OutOfMemory(_))) {
                timeouts += 1;
            }
            asked.push(AnsweredPosition { board: turn.board, me: turn.me, answer });
            self.report_progress(1);
        }
        Ok(StopReason::AskedAll)
    }

    fn report_progress(&self, more_positions: usize) {
        self.positions_done.update(|done| done + more_positions as u64);
        (self.settings.progress)(self.positions_done.get(), self.positions_in_all);
    }
}
