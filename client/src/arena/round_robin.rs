//! Plays everyone against everyone.
//!
//! Each player meets its opponents in one fixed order, however many games run at once, so that a
//! seed repeats a run.

use std::cell::RefCell;
use std::collections::{HashSet, VecDeque};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::GameId;
use ttt_protocol::{Moves, Square};

use super::entrants::RunningEntrants;
use super::entry::Entry;
use super::local_game::LocalGame;
use super::schedule::{Pair, shifts};
use super::settings::RunSettings;
use super::tournament::{Entrant, PlayedGame, TournamentResults};
use crate::player::ComputerError;

/// How often each pair plays.
#[derive(Clone, Copy)]
pub struct Rounds {
    pub count: u32,
    /// Whether each pair plays from each of the nine first moves.
    pub openings: bool,
}

/// All the games of one pair in one round: two from each opening, with sides swapped.
#[derive(Clone, Copy)]
struct Pairing {
    pair: Pair,
    first_game: GameId,
}

struct RoundRobin<'a> {
    settings: &'a RunSettings<'a>,
    entrants: &'a [Entrant],
    rounds: u32,
    openings: Vec<Moves>,
    /// Each game is put here as it ends, so that a run which is stopped keeps it.
    played: &'a RefCell<Vec<PlayedGame>>,
}

pub async fn play(
    entries: &[Entry],
    rounds: Rounds,
    settings: &RunSettings<'_>,
) -> TournamentResults {
    let mut tournament = TournamentResults::default();
    let played = RefCell::default();
    let work = async {
        let mut running = RunningEntrants::load(entries, settings, &mut tournament).await?;
        let round_robin = RoundRobin {
            settings,
            entrants: &tournament.entrants,
            rounds: rounds.count,
            openings: if rounds.openings { first_moves() } else { vec![Moves::NONE] },
            played: &played,
        };
        round_robin.play(&mut running).await?;
        Ok(running)
    };
    match settings.unless_ended(work).await {
        Some(running) => running.finish().await,
        None => tournament.partial = true,
    }
    tournament.games = played.take();
    tournament.games.sort_by_key(|game| game.id);
    tournament
}

fn first_moves() -> Vec<Moves> {
    Square::ALL.into_iter().filter_map(|square| Moves::NONE.play(square).ok()).collect()
}

impl RoundRobin<'_> {
    async fn play(&self, running: &mut RunningEntrants<'_>) -> Result<(), ComputerError> {
        let mut next_game = GameId(1);
        for (shift, pairs) in shifts(self.entrants.len(), running.count()).iter().enumerate() {
            let needed = pairs.iter().flatten().copied().collect();
            running.run_only(&needed, self.entrants, shift).await?;
            for _ in 0..self.rounds {
                let mut pairings = VecDeque::new();
                for &pair in pairs {
                    pairings.push_back(Pairing { pair, first_game: next_game });
                    next_game.0 += self.games_in_a_pairing();
                }
                self.play_round(pairings, running).await?;
            }
        }
        Ok(())
    }

    async fn play_round(
        &self,
        mut waiting: VecDeque<Pairing>,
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
        pairing: Pairing,
        players: &RunningEntrants<'_>,
    ) -> Result<Pair, ComputerError> {
        let [a, b] = pairing.pair;
        let mut id = pairing.first_game;
        for &opening in &self.openings {
            for sides in [ByMark { x: a, o: b }, ByMark { x: b, o: a }] {
                let seated = sides.map(|entrant| &players[entrant]);
                let mut game =
                    LocalGame::begin(id, seated, opening, self.settings.move_time).await?;
                let ending = game.play_to_the_end().await;
                self.record(PlayedGame {
                    id,
                    sides,
                    moves: game.moves(),
                    ending,
                    offence: game.offence(),
                });
                id.0 += 1;
            }
        }
        Ok(pairing.pair)
    }

    fn record(&self, game: PlayedGame) {
        let mut played = self.played.borrow_mut();
        played.push(game);
        let entrants = self.entrants.len() as u64;
        let pairs = entrants * (entrants - 1) / 2;
        let games_in_all = pairs * self.games_in_a_pairing() * u64::from(self.rounds);
        (self.settings.progress)(played.len() as u64, games_in_all);
    }

    fn games_in_a_pairing(&self) -> u64 {
        2 * self.openings.len() as u64
    }
}

/// The first pairing that is next for both of its players, and finds them free.
fn take_playable(
    waiting: &mut VecDeque<Pairing>,
    busy: &HashSet<usize>,
    players: usize,
) -> Option<Pairing> {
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
