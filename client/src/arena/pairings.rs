//! Plays pairs of a play-off, several at a time.
//!
//! Each player meets its opponents in one fixed order, however many games run at once, so that a
//! seed repeats a run.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use ttt_protocol::internal::AnyMoves;
use ttt_protocol::wire::GameId;

use super::entrants::RunningEntrants;
use super::local_game::{PlayedGame, play_both_sides};
use super::schedule::Pair;
use super::settings::RunSettings;
use crate::player::ComputerError;

pub(super) struct Pairings<'a> {
    pub settings: &'a RunSettings<'a>,
    /// How many times each pair plays its games.
    pub rounds: u32,
    /// A pair plays two games from each of these in a round, with sides swapped.
    pub openings: Vec<AnyMoves>,
    /// How many pairs the whole play-off has, for the progress.
    pub pairs_in_all: usize,
    /// Each game is put here as it ends, so that a run which is stopped keeps it.
    pub played: &'a RefCell<Vec<PlayedGame>>,
}

/// All the games of one pair in one round.
#[derive(Clone, Copy)]
struct PairGames {
    pair: Pair,
    first_game: GameId,
}

impl Pairings<'_> {
    /// Plays all the games of `pairs`, whose players must be running.
    pub async fn play(
        &self,
        pairs: &[Pair],
        players: &RunningEntrants<'_>,
    ) -> Result<(), ComputerError> {
        for _ in 0..self.rounds {
            let mut next_game = GameId(self.played.borrow().len() as u64 + 1);
            let mut pairings = VecDeque::new();
            for &pair in pairs {
                pairings.push_back(PairGames { pair, first_game: next_game });
                next_game.0 += 2 * self.openings.len() as u64;
            }
            self.play_round(pairings, players).await?;
        }
        Ok(())
    }

    pub fn games_of_a_pair(&self) -> usize {
        2 * self.openings.len() * self.rounds as usize
    }

    async fn play_round(
        &self,
        mut waiting: VecDeque<PairGames>,
        players: &RunningEntrants<'_>,
    ) -> Result<(), ComputerError> {
        let mut busy = HashSet::new();
        let mut playing = FuturesUnordered::new();
        loop {
            while playing.len() < self.settings.jobs {
                let Some(pairing) = take_playable(&mut waiting, &busy, players.count()) else {
                    break;
                };
                busy.extend(pairing.pair);
                playing.push(self.play_pairing(pairing, players));
            }
            let Some(finished) = playing.next().await.transpose()? else { return Ok(()) };
            busy.retain(|entrant| !finished.contains(entrant));
        }
    }

    /// Returns the pair, which is then free again.
    async fn play_pairing(
        &self,
        pairing: PairGames,
        players: &RunningEntrants<'_>,
    ) -> Result<Pair, ComputerError> {
        let pair = pairing.pair.map(|entrant| (entrant, &players[entrant]));
        let mut id = pairing.first_game;
        for &opening in &self.openings {
            let record = |game| self.record(game);
            play_both_sides(pair, id, opening, self.settings.move_time, record).await?;
            id.0 += 2;
        }
        Ok(pairing.pair)
    }

    fn record(&self, game: PlayedGame) {
        let mut played = self.played.borrow_mut();
        played.push(game);
        let games_in_all = self.pairs_in_all * self.games_of_a_pair();
        (self.settings.progress)(played.len() as u64, games_in_all as u64);
    }
}

/// The first pairing that is next for both of its players, and finds them free.
fn take_playable(
    waiting: &mut VecDeque<PairGames>,
    busy: &HashSet<usize>,
    players: usize,
) -> Option<PairGames> {
    let mut unavailable = busy.clone();
    for (index, pairing) in waiting.iter().enumerate() {
        if pairing.pair.iter().all(|entrant| !unavailable.contains(entrant)) {
            return waiting.remove(index);
        }
        unavailable.extend(pairing.pair);
        if unavailable.len() + 2 > players {
            break;
        }
    }
    None
}
