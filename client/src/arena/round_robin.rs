//! Plays everyone against everyone.
//!
//! Each player meets its opponents in one fixed order, however many games run at once, so that a
//! seed repeats a run.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use futures_util::stream::FuturesUnordered;
use futures_util::{StreamExt, stream};
use ttt_protocol::internal::ByMark;
use ttt_protocol::wire::GameId;
use ttt_protocol::{Moves, Square};

use super::local_game::LocalGame;
use super::schedule::{MOST_RUNNING, Pair, shifts};
use super::settings::RunSettings;
use super::tournament::{Entrant, PlayedGame, TournamentResults};
use crate::player::{Player, Spec};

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

/// The players that are running, by their places in the list of entrants.
type RunningPlayers = HashMap<usize, Player>;

struct RoundRobin<'a> {
    settings: &'a RunSettings<'a>,
    entrants: &'a [Entrant],
    rounds: u32,
    openings: Vec<Moves>,
    /// Each game is put here as it ends, so that a run which is stopped keeps it.
    played: &'a RefCell<Vec<PlayedGame>>,
}

pub async fn play(specs: &[Spec], rounds: Rounds, settings: &RunSettings<'_>) -> TournamentResults {
    let mut tournament = TournamentResults::default();
    let played = RefCell::default();
    let work = async {
        let running = load_entrants(specs, settings, &mut tournament).await;
        let round_robin = RoundRobin {
            settings,
            entrants: &tournament.entrants,
            rounds: rounds.count,
            openings: if rounds.openings { first_moves() } else { vec![Moves::NONE] },
            played: &played,
        };
        round_robin.play(running).await;
    };
    tournament.partial = settings.stop.run_until_cancelled(work).await.is_none();
    tournament.games = played.take();
    tournament.games.sort_by_key(|game| game.id);
    tournament
}

fn first_moves() -> Vec<Moves> {
    Square::ALL.into_iter().filter_map(|square| Moves::NONE.play(square).ok()).collect()
}

/// Loads every player, to learn who takes part. The first few are kept running.
async fn load_entrants(
    specs: &[Spec],
    settings: &RunSettings<'_>,
    tournament: &mut TournamentResults,
) -> RunningPlayers {
    let mut running = RunningPlayers::new();
    let mut loading = stream::iter(specs.iter().enumerate())
        .map(async |(index, spec)| (spec.clone(), spec.load(settings.seed_for(index, 0)).await))
        .buffered(settings.jobs);
    while let Some((spec, loaded)) = loading.next().await {
        match loaded {
            Ok(player) => {
                let place = tournament.entrants.len();
                tournament.entrants.push(Entrant { spec, name: player.name().to_owned() });
                if place < MOST_RUNNING {
                    running.insert(place, player);
                }
            }
            Err(error) => tournament.excluded.push((spec, error)),
        }
        let done = tournament.entrants.len() + tournament.excluded.len();
        (settings.progress)(done as u64, specs.len() as u64);
    }
    running
}

impl RoundRobin<'_> {
    async fn play(&self, mut running: RunningPlayers) {
        let mut next_game = GameId(1);
        for (shift, pairs) in shifts(self.entrants.len()).iter().enumerate() {
            self.keep_running_only(pairs, shift, &mut running).await;
            for _ in 0..self.rounds {
                let mut pairings = Vec::new();
                for &pair in pairs {
                    pairings.push(Pairing { pair, first_game: next_game });
                    next_game.0 += self.games_in_a_pairing();
                }
                self.play_round(pairings, &running).await;
            }
        }
    }

    /// Stops the players that are in none of `pairs`, and starts those that are missing.
    async fn keep_running_only(&self, pairs: &[Pair], shift: usize, running: &mut RunningPlayers) {
        let needed: HashSet<usize> = pairs.iter().flatten().copied().collect();
        running.retain(|entrant, _| needed.contains(entrant));
        let missing = needed.into_iter().filter(|entrant| !running.contains_key(entrant));
        let started: Vec<_> = stream::iter(missing)
            .map(async |entrant| (entrant, self.restart(entrant, shift).await))
            .buffer_unordered(self.settings.jobs)
            .collect()
            .await;
        running.extend(started);
    }

    async fn restart(&self, entrant: usize, shift: usize) -> Player {
        let Entrant { spec, name } = &self.entrants[entrant];
        let loaded = spec.load(self.settings.seed_for(entrant, shift + 1)).await;
        loaded.unwrap_or_else(|error| Player::broken(name.clone(), &error))
    }

    async fn play_round(&self, mut waiting: Vec<Pairing>, players: &RunningPlayers) {
        let mut busy = HashSet::new();
        let mut playing = FuturesUnordered::new();
        loop {
            while playing.len() < self.settings.jobs {
                let Some(next) = next_playable(&waiting, &busy) else { break };
                let pairing = waiting.remove(next);
                busy.extend(pairing.pair);
                playing.push(self.play_pairing(pairing, players));
            }
            let Some(finished) = playing.next().await else { return };
            busy.retain(|entrant| !finished.contains(entrant));
        }
    }

    /// Returns the pair, which is then free again.
    async fn play_pairing(&self, pairing: Pairing, players: &RunningPlayers) -> Pair {
        let [a, b] = pairing.pair;
        let mut id = pairing.first_game;
        for &opening in &self.openings {
            for sides in [ByMark { x: a, o: b }, ByMark { x: b, o: a }] {
                let seated = sides.map(|entrant| &players[&entrant]);
                let mut game = LocalGame::begin(id, seated, opening, self.settings.move_time).await;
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
        pairing.pair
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
fn next_playable(waiting: &[Pairing], busy: &HashSet<usize>) -> Option<usize> {
    let mut unavailable = busy.clone();
    for (index, pairing) in waiting.iter().enumerate() {
        if pairing.pair.iter().all(|entrant| !unavailable.contains(entrant)) {
            return Some(index);
        }
        unavailable.extend(pairing.pair);
    }
    None
}
