//! A round robin.
//!
//! Each player meets its opponents in one fixed order, however many games run at once, so that a
//! seed repeats a run. Only so many players are kept running, so that a class of any size fits.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use futures_util::stream::FuturesUnordered;
use futures_util::{StreamExt, stream};
use ttt_protocol::internal::{ByMark, Ending};
use ttt_protocol::wire::GameId;
use ttt_protocol::{Moves, Square};

use super::Session;
use super::game::Game;
use crate::player::{Player, Spec};

/// The most players that run at once. A Racket process takes 100 to 250 MB.
const RESIDENT: usize = 24;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub rounds: u32,
    /// Whether each pair plays from each of the nine first moves.
    pub openings: bool,
}

#[derive(Default)]
pub struct Tournament {
    pub entrants: Vec<Entrant>,
    pub games: Vec<Played>,
    /// Those that did not load, each with its error.
    pub excluded: Vec<(Spec, String)>,
    /// It was stopped early.
    pub partial: bool,
}

pub struct Entrant {
    pub spec: Spec,
    pub name: String,
}

pub struct Played {
    id: u64,
    /// Places in [`Tournament::entrants`].
    pub sides: ByMark<usize>,
    pub moves: Moves,
    pub ending: Ending,
    /// What the loser did, if it forfeited.
    pub offence: Option<String>,
}

/// All the games of one pair in one round.
struct Meeting {
    pair: [usize; 2],
    first_id: u64,
}

/// The running players by entrant, less those who are in a game.
type Bench = HashMap<usize, Player>;

/// Where the games are played.
struct Hall<'a> {
    session: &'a Session<'a>,
    openings: Vec<Moves>,
    games: &'a RefCell<Vec<Played>>,
    games_in_all: u64,
}

pub async fn play(specs: &[Spec], schedule: Schedule, session: &Session<'_>) -> Tournament {
    let mut tournament = Tournament::default();
    let games = RefCell::default();
    let work = async {
        let bench = tournament.admit(specs, session).await;
        let entrants = tournament.entrants.len() as u64;
        let openings: Vec<_> = if schedule.openings {
            Square::ALL.into_iter().filter_map(|square| Moves::NONE.play(square).ok()).collect()
        } else {
            vec![Moves::NONE]
        };
        let a_round = entrants * entrants.saturating_sub(1) * openings.len() as u64;
        let games_in_all = a_round * u64::from(schedule.rounds);
        let hall = Hall { session, openings, games: &games, games_in_all };
        hall.play_all(&tournament.entrants, bench, schedule.rounds).await;
    };
    tournament.partial = session.stop.run_until_cancelled(work).await.is_none();
    tournament.games = games.take();
    tournament.games.sort_by_key(|game| game.id);
    tournament
}

impl Tournament {
    /// Loads every player, to learn who takes part. The first few are kept running.
    async fn admit(&mut self, specs: &[Spec], session: &Session<'_>) -> Bench {
        let mut bench = Bench::new();
        let mut loading = stream::iter(specs.iter().enumerate())
            .map(async |(index, spec)| (spec.clone(), spec.load(session.seed_for(index, 0)).await))
            .buffered(session.jobs);
        while let Some((spec, loaded)) = loading.next().await {
            match loaded {
                Ok(player) => {
                    self.entrants.push(Entrant { spec, name: player.name().to_owned() });
                    if bench.len() < RESIDENT {
                        bench.insert(bench.len(), player);
                    }
                }
                Err(error) => self.excluded.push((spec, format!("{error:#}"))),
            }
            (session.progress)(
                (self.entrants.len() + self.excluded.len()) as u64,
                specs.len() as u64,
            );
        }
        bench
    }
}

impl Hall<'_> {
    async fn play_all(&self, entrants: &[Entrant], mut bench: Bench, rounds: u32) {
        let mut ids = (1..).step_by(2 * self.openings.len());
        for (sitting, pairs) in sittings(entrants.len()).into_iter().enumerate() {
            let present: HashSet<usize> = pairs.iter().flatten().copied().collect();
            bench.retain(|entrant, _| present.contains(entrant));
            let absent: Vec<_> = present.into_iter().filter(|e| !bench.contains_key(e)).collect();
            let started = stream::iter(absent).map(async |entrant| {
                let Entrant { spec, name } = &entrants[entrant];
                let loaded = spec.load(self.session.seed_for(entrant, sitting + 1)).await;
                let broken =
                    |error| Player::broken(name.clone(), format!("it did not restart: {error:#}"));
                (entrant, loaded.unwrap_or_else(broken))
            });
            bench.extend(started.buffer_unordered(self.session.jobs).collect::<Vec<_>>().await);

            for _ in 0..rounds {
                let meetings =
                    pairs.iter().zip(&mut ids).map(|(&pair, first_id)| Meeting { pair, first_id });
                self.play_round(meetings.collect(), &mut bench).await;
            }
        }
    }

    async fn play_round(&self, mut waiting: Vec<Meeting>, bench: &mut Bench) {
        let mut running = FuturesUnordered::new();
        loop {
            while running.len() < self.session.jobs
                && let Some(next) = next_meeting(&waiting, bench)
                && let meeting = waiting.remove(next)
                && let [Some(one), Some(other)] = meeting.pair.map(|entrant| bench.remove(&entrant))
            {
                running.push(self.meet(meeting, [one, other]));
            }
            let Some(returned) = running.next().await else { return };
            bench.extend(returned);
        }
    }

    async fn meet(
        &self,
        meeting: Meeting,
        [mut one, mut other]: [Player; 2],
    ) -> [(usize, Player); 2] {
        let [a, b] = meeting.pair;
        let games = self.openings.iter().flat_map(|&opening| [(opening, a, b), (opening, b, a)]);
        for ((opening, x, o), id) in games.zip(meeting.first_id..) {
            let players = if x == a {
                ByMark { x: &mut one, o: &mut other }
            } else {
                ByMark { x: &mut other, o: &mut one }
            };
            let mut game = Game::new(GameId(id), players, opening, self.session.move_time);
            let ending = loop {
                if let Some(ending) = game.step().await {
                    break ending;
                }
            };
            let (moves, offence) = (game.moves(), game.offence());
            let mut games = self.games.borrow_mut();
            games.push(Played { id, sides: ByMark { x, o }, moves, ending, offence });
            (self.session.progress)(games.len() as u64, self.games_in_all);
        }
        [(a, one), (b, other)]
    }
}

/// The first meeting that is next for both of its players, and finds them free.
fn next_meeting(waiting: &[Meeting], bench: &Bench) -> Option<usize> {
    let mut seen = HashSet::new();
    waiting.iter().position(|meeting| {
        meeting.pair.map(|entrant| seen.insert(entrant) && bench.contains_key(&entrant))
            == [true; 2]
    })
}

/// Every pair once, in sittings of at most [`RESIDENT`] players.
fn sittings(entrants: usize) -> Vec<Vec<[usize; 2]>> {
    let group = if entrants <= RESIDENT { RESIDENT } else { RESIDENT / 2 };
    let mut pairs: Vec<_> =
        (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| [a, b])).collect();
    let groups = |pair: &[usize; 2]| pair.map(|entrant| entrant / group);
    // Pairs with the same sum have no player in common, so they can play at once.
    pairs.sort_by_key(|pair| (groups(pair), (pair[0] + pair[1]) % entrants.min(group)));
    pairs.chunk_by(|one, other| groups(one) == groups(other)).map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_meets_once_and_few_players_run_at_a_time() {
        for entrants in [0, 1, 2, 7, RESIDENT, RESIDENT + 1, 100] {
            let sittings = sittings(entrants);
            let pairs = sittings.concat();
            assert_eq!(pairs.len(), entrants * entrants.saturating_sub(1) / 2);
            assert_eq!(pairs.iter().collect::<HashSet<_>>().len(), pairs.len());
            for sitting in sittings {
                assert!(sitting.iter().flatten().collect::<HashSet<_>>().len() <= RESIDENT);
            }
        }
    }
}
