//! Asks players every position of the game.

use std::cell::Cell;
use std::cmp::Reverse;
use std::path::Path;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use ttt_protocol::Mark;
use ttt_protocol::internal::Turn;

use super::answered::AnsweredPosition;
use super::entry::Entry;
use super::grade::{Grade, StopReason};
use super::positions::positions;
use super::rubric::{Criterion, Rubric};
use super::settings::RunSettings;
use crate::player::{
    ComputerError, Fault, LoadError, LoadInfo, Player, PlayerError, Question, SEARCH_MOVE_TIME,
};
use crate::stopwatch::Stopwatch;

/// A player that runs out of time or memory this often is asked no more.
pub const MOST_TIMEOUTS: usize = 5;

/// What the players are asked, and how that is judged.
pub struct Homework {
    /// Without one, each player gets the usual one for its kind of homework.
    pub rubric: Option<Rubric>,
    pub sides: Vec<Mark>,
    /// The time for all of one player's answers.
    pub budget: Duration,
}

/// One player's result.
pub struct GradedPlayer {
    pub entry: Entry,
    pub name: String,
    pub info: LoadInfo,
    pub grade: Grade,
    pub move_time: Duration,
    pub is_confined: bool,
}

/// One run of the grader.
struct Grader<'a> {
    settings: &'a RunSettings<'a>,
    homework: &'a Homework,
    positions_each: usize,
    positions_done: Cell<u64>,
    positions_in_all: u64,
}

/// The results are in the order of `entries`.
pub async fn check(
    entries: &[Entry],
    homework: &Homework,
    settings: &RunSettings<'_>,
) -> Vec<GradedPlayer> {
    let positions_each = positions(&homework.sides).count();
    let positions_in_all = (entries.len() * positions_each) as u64;
    let positions_done = Cell::new(0);
    let grader = Grader { settings, homework, positions_each, positions_done, positions_in_all };
    grader.report_progress(0);

    // Long files tend to be slow, and a slow one that started last would leave the other cores idle.
    let mut queue: Vec<_> = entries.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, entry)| Reverse(file_size(entry)));
    let mut results: Vec<_> = stream::iter(queue)
        .map(async |(index, entry)| (index, grader.grade(entry, settings.seed_for(index, 0)).await))
        .buffer_unordered(settings.jobs)
        .collect()
        .await;
    results.sort_by_key(|(index, _)| *index);
    let mut class: Vec<_> = results.into_iter().map(|(_, graded)| graded).collect();
    give_errors_the_usual_rubric(&mut class);
    class
}

fn file_size(entry: &Entry) -> Option<u64> {
    Some(entry.path()?.metadata().ok()?.len())
}

/// A file that does not load cannot show which homework it answers, but its classmates' files do.
fn give_errors_the_usual_rubric(class: &mut [GradedPlayer]) {
    let (errors, loaded): (Vec<_>, Vec<_>) =
        class.iter_mut().partition(|graded| !graded.grade.has_answers());
    let searches = loaded.iter().filter(|graded| graded.grade.rubric == Rubric::minimax()).count();
    if 2 * searches > loaded.len() {
        for graded in errors {
            graded.grade.rubric = Rubric::minimax();
        }
    }
}

/// The folder that holds every player's file. What follows it in a path may be a student's name.
pub fn common_folder(class: &[GradedPlayer]) -> &Path {
    let players = class.iter().filter(|graded| graded.entry.student().is_none());
    let mut folders = players.filter_map(|graded| graded.entry.path()?.parent());
    let mut common = folders.next().unwrap_or(Path::new(""));
    for folder in folders {
        // Every path starts with the empty one, so this ends.
        while !folder.starts_with(common) {
            common = common.parent().unwrap_or(Path::new(""));
        }
    }
    common
}

impl GradedPlayer {
    /// The level, the command line, or the path by which the teacher finds its file.
    pub fn source(&self) -> String {
        match (self.entry.student(), &self.info.file) {
            (Some(student), Some(file)) => student.path_of(file).display().to_string(),
            _ => self.entry.to_string(),
        }
    }

    /// Its file as its student calls it, or else relative to `folder`.
    pub fn short_file(&self, folder: &Path) -> Option<&Path> {
        match &self.entry {
            Entry::Student(_) => self.info.file.as_deref(),
            Entry::Player(player) => player.spec.file()?.strip_prefix(folder).ok(),
        }
    }
}

impl Homework {
    fn rubric_for(&self, info: &LoadInfo) -> Rubric {
        let usual = if info.call.is_cs50() { Rubric::minimax } else { Rubric::win_and_block };
        self.rubric.clone().unwrap_or_else(usual)
    }
}

impl Grader<'_> {
    async fn grade(&self, entry: &Entry, seed: u64) -> GradedPlayer {
        // These lie outside the work, so that a run which is stopped keeps what it has learned.
        let mut name = entry.name();
        let mut info = LoadInfo::default();
        let mut asked = Vec::new();
        let mut running = None;
        let work = async {
            let player = match entry.load(self.settings.options, seed).await {
                Ok(player) => player,
                Err(LoadError::Player(error)) => return Ok(StopReason::DidNotLoad(error)),
                Err(LoadError::Computer(error)) => return Err(error),
            };
            player.name().clone_into(&mut name);
            info = player.info().clone();
            self.ask_all(running.insert(player), &mut asked).await
        };
        let stop_reason = self.settings.unless_ended(work).await.unwrap_or(StopReason::Interrupted);
        if let Some(player) = running {
            self.settings.stop.run_until_cancelled(player.finish()).await;
        }
        self.report_progress(self.positions_each - asked.len());

        if matches!(stop_reason, StopReason::DidNotLoad(_)) {
            asked.clear();
        }
        let rubric = self.homework.rubric_for(&info);
        let mut grade = Grade::new(&asked, stop_reason, rubric, &self.homework.sides);
        grade.unasked_earn_nothing = entry.student().is_some();
        GradedPlayer {
            entry: entry.clone(),
            name,
            grade,
            move_time: self.move_time(&info),
            is_confined: entry.is_confined(self.settings.options),
            info,
        }
    }

    fn move_time(&self, info: &LoadInfo) -> Duration {
        let asks_for_a_search = |rubric: &Rubric| rubric.requires(Criterion::Optimal);
        let for_searches = self
            .homework
            .rubric
            .as_ref()
            .is_some_and(asks_for_a_search)
            .then_some(SEARCH_MOVE_TIME);
        info.move_time(self.settings.move_time.or(for_searches))
    }

    async fn ask_all(
        &self,
        player: &Player,
        asked: &mut Vec<AnsweredPosition>,
    ) -> Result<StopReason, ComputerError> {
        let mut stopwatch = Stopwatch::start();
        let mut timeouts = 0;
        let time = Some(self.move_time(player.info()));
        for board in positions(&self.homework.sides) {
            let turn = Turn::new(board.into(), time).expect("a move is due in each position");
            if timeouts == MOST_TIMEOUTS {
                return Ok(StopReason::TooManyTimeouts);
            }
            if stopwatch.elapsed() >= self.homework.budget {
                return Ok(StopReason::OutOfBudget);
            }
            if asked.last().is_some_and(|last| last.answer.choice.is_err()) {
                stopwatch.during(player.get_ready_if_it_starts()).await?;
            }
            let answer = stopwatch.during(player.ask(Question::outside_a_game(turn))).await;
            match answer.choice {
                Err(Fault::TimedOut(_) | Fault::OutOfMemory(_)) => timeouts += 1,
                // It may well be right where it has what it lacks here, so it gets no grade.
                Err(Fault::Lacks(lack)) => {
                    return Ok(StopReason::DidNotLoad(PlayerError::Lacks(lack)));
                }
                _ => {}
            }
            asked.push(AnsweredPosition { board, me: turn.me, answer });
            self.report_progress(1);
        }
        Ok(StopReason::AskedAll)
    }

    fn report_progress(&self, more_positions: usize) {
        self.positions_done.update(|done| done + more_positions as u64);
        (self.settings.progress)(self.positions_done.get(), self.positions_in_all);
    }
}
