//! Asks players every position of the game.

use std::cell::Cell;
use std::cmp::Reverse;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use futures_util::{StreamExt, stream};
use ttt_protocol::Board;
use ttt_protocol::wire::{GameId, Invitation};

use super::Session;
use super::grade::{Asked, Ending, Grade};
use crate::player::{Fault, Player, Profile, Spec};

/// A player that is late this often is asked no more.
pub const MOST_TIMEOUTS: usize = 5;

/// Fullest first: a slow search still gets through most of them.
pub static POSITIONS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards: Vec<_> = Board::all().filter(|board| board.turn().is_some()).collect();
    boards.reverse();
    boards
});

/// One player's result.
pub struct Checked {
    pub spec: Spec,
    pub name: String,
    pub profile: Profile,
    pub grade: Grade,
}

/// Grades each player within `budget`. The results are in the order of `specs`.
pub async fn check(specs: &[Spec], budget: Duration, session: &Session<'_>) -> Vec<Checked> {
    let done = Cell::new(0);
    let advance = |positions: usize| {
        done.set(done.get() + positions as u64);
        (session.progress)(done.get(), (specs.len() * POSITIONS.len()) as u64);
    };
    advance(0);

    // Long files tend to be slow, and a slow one that started last would leave the other cores idle.
    let mut queue: Vec<_> = specs.iter().enumerate().collect();
    queue.sort_by_cached_key(|(_, spec)| {
        Reverse(spec.file().and_then(|file| Some(file.metadata().ok()?.len())))
    });
    let mut results: Vec<_> = stream::iter(queue)
        .map(async |(index, spec)| {
            let checked =
                check_one(spec, session.seed_for(index, 0), budget, session, advance).await;
            advance(POSITIONS.len() - checked.grade.positions());
            (index, checked)
        })
        .buffer_unordered(session.jobs)
        .collect()
        .await;
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, checked)| checked).collect()
}

async fn check_one(
    spec: &Spec,
    seed: u64,
    budget: Duration,
    session: &Session<'_>,
    advance: impl Fn(usize),
) -> Checked {
    let (mut name, mut profile, mut asked) = (spec.name(), Profile::default(), Vec::new());
    let work = async {
        let mut player = match spec.load(seed).await {
            Ok(player) => player,
            Err(error) => return Ending::DidNotLoad(format!("{error:#}")),
        };
        (name, profile) = (player.name().to_owned(), player.profile().clone());
        ask_all(&mut player, budget, session.move_time, |answer| {
            asked.push(answer);
            advance(1);
        })
        .await
    };
    let ending = session.stop.run_until_cancelled(work).await.unwrap_or(Ending::Interrupted);
    Checked { spec: spec.clone(), name, profile, grade: Grade::new(&asked, ending) }
}

async fn ask_all(
    player: &mut Player,
    budget: Duration,
    move_time: Duration,
    mut record: impl FnMut(Asked),
) -> Ending {
    let began = Instant::now();
    let mut timeouts = 0;
    // Each position is a game of its own, for programs that remember things by game.
    let invite = |(&board, number)| Invitation::new(GameId(number), board, move_time);
    for invitation in POSITIONS.iter().zip(1..).filter_map(invite) {
        if timeouts == MOST_TIMEOUTS {
            return Ending::TooManyTimeouts;
        }
        if began.elapsed() >= budget {
            return Ending::OutOfBudget;
        }
        let answer = player.ask(invitation).await;
        timeouts += usize::from(matches!(answer.choice, Err(Fault::TimedOut(_))));
        record(Asked { board: invitation.board, me: invitation.me, answer });
    }
    Ending::AskedAll
}
