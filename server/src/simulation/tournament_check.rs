//! Holds what is stored of each tournament against what was said of it, and against its games.

use std::collections::{BTreeMap, BTreeSet};

use ttt_protocol::internal::AnyMessage;
use ttt_protocol::internal::tournament::{GameResult, Pairing};
use ttt_protocol::wire::{ServerMessage, Tournament, TournamentStatus};

use super::exchange::Exchange;
use crate::manager::{ConnectionId, GameRecord, Output, PlayerId, TournamentCode};
use crate::simulated_server::SimulatedServer;
use crate::store::StoredTournament;

#[derive(Default)]
pub struct TournamentCheck {
    /// After damage, the server owes no more than to go on.
    pub is_excused: bool,
    pub hosts: BTreeMap<TournamentCode, PlayerId>,
    players: BTreeMap<ConnectionId, PlayerId>,
    /// Those who were told that they are in, and have not been told otherwise.
    entered: BTreeSet<(TournamentCode, PlayerId)>,
    /// The rounds as they were last stored.
    rounds: BTreeMap<TournamentCode, Vec<Vec<Pairing>>>,
}

/// How often each rule was put to the test.
#[derive(Clone, Copy, Debug, Default)]
pub struct TournamentCounts {
    pub played_out: u64,
    pub ended_early: u64,
    pub results: u64,
    pub forfeits: u64,
    pub played_anew: u64,
}

impl TournamentCheck {
    pub fn follow(&mut self, exchanges: &[Exchange], server: &SimulatedServer) {
        if self.is_excused {
            return;
        }
        for change in &server.engine.changes.tournaments {
            let code = change.header.code;
            self.hosts.insert(code, change.header.host);
            let stored = stored(server, code);
            check_results(&stored);
            let rounds = stored.record.scoreboard.rounds;
            assert_nothing_is_undone(self.rounds.get(&code).map_or(&[], Vec::as_slice), &rounds);
            self.rounds.insert(code, rounds);
        }
        for (connection, output) in exchanges.iter().flat_map(|exchange| &exchange.outputs) {
            self.observe(*connection, output, server);
        }
    }

    /// Every tournament has ended, with all who had entered it.
    pub fn check_at_the_end(&self, server: &SimulatedServer) -> TournamentCounts {
        let mut counts = TournamentCounts::default();
        if self.is_excused {
            return counts;
        }
        for &(code, player) in &self.entered {
            let record = stored(server, code).record;
            let is_kept = record.seed_of(player).is_some() || record.removed.contains(&player);
            assert!(is_kept, "the entry of {player:?} in {code} is lost");
        }
        for &code in self.hosts.keys() {
            let stored = stored(server, code);
            assert_eq!(stored.record.status(), TournamentStatus::Finished);
            counts.add(check_results(&stored));
        }
        counts
    }

    fn observe(&mut self, connection: ConnectionId, output: &Output, server: &SimulatedServer) {
        match output {
            Output::Send(AnyMessage::Other(ServerMessage::Welcome(welcome))) => {
                self.players.extend(welcome.player_id.map(|id| (connection, PlayerId(id))));
            }
            Output::Send(AnyMessage::Other(ServerMessage::Entry(entry))) => {
                let code = TournamentCode::parse(&entry.tournament).unwrap();
                if entry.status == TournamentStatus::Left {
                    self.entered.remove(&(code, self.players[&connection]));
                } else {
                    self.entered.insert((code, self.players[&connection]));
                }
            }
            Output::Send(AnyMessage::Other(ServerMessage::Tournament(told)))
            | Output::Update(told) => {
                assert_is_stored(told, server);
            }
            _ => {}
        }
    }
}

impl TournamentCounts {
    pub fn add(&mut self, other: Self) {
        self.played_out += other.played_out;
        self.ended_early += other.ended_early;
        self.results += other.results;
        self.forfeits += other.forfeits;
        self.played_anew += other.played_anew;
    }

    pub fn covers_every_rule(self) -> bool {
        ![self.played_out, self.ended_early, self.results, self.forfeits, self.played_anew]
            .contains(&0)
    }
}

fn stored(server: &SimulatedServer, code: TournamentCode) -> StoredTournament {
    server.committed().tournament(code).unwrap().expect("it was announced, but is not stored")
}

/// All of a message is in the store, except who is present.
fn assert_is_stored(told: &Tournament, server: &SimulatedServer) {
    let code = TournamentCode::parse(&told.tournament).unwrap();
    let mut record = stored(server, code).record;
    for entrant in &mut record.entrants {
        entrant.is_present =
            told.standings.iter().any(|row| row.name == entrant.name && row.present);
    }
    assert_eq!(*told, record.message());
}

fn assert_nothing_is_undone(before: &[Vec<Pairing>], after: &[Vec<Pairing>]) {
    assert!(before.len() <= after.len(), "a round is lost");
    for (before, after) in before.iter().flatten().zip(after.iter().flatten()) {
        assert_eq!((before.first, before.second), (after.first, after.second));
        assert!(after.results.starts_with(&before.results), "a result is lost");
    }
}

/// A match's results are those of its games, each once, and then the forfeit of all that are left.
fn check_results(StoredTournament { record, games }: &StoredTournament) -> TournamentCounts {
    let mut counts = TournamentCounts::default();
    let scoreboard = &record.scoreboard;
    for pairing in scoreboard.rounds.iter().flatten() {
        let own: Vec<&GameRecord> =
            games.iter().filter(|game| pairing.games.contains(&game.id)).collect();
        let first = record.entrants[pairing.first].player;
        let mut played = Vec::new();
        for (number, game) in (1..).zip(&own) {
            assert_eq!(game.seats.x.player == first, played.is_empty(), "the sides do not change");
            assert_eq!(game.variant(), record.header.terms.variant);
            assert!(game.ending.is_some() || number == own.len(), "two games run in one match");
            let Some(ending) = game.ending.filter(|ending| ending.counts()) else {
                counts.played_anew += u64::from(number < own.len());
                continue;
            };
            played.push(match ending.winner {
                Some(mark) if game.seats[mark].player == first => GameResult::FirstWon,
                Some(_) => GameResult::SecondWon,
                None => GameResult::Drawn,
            });
        }
        let forfeits = pairing.results.strip_prefix(&*played).expect("a game has not counted once");
        assert!(forfeits.is_empty() || pairing.results.len() == 2);
        assert!(!forfeits.contains(&GameResult::Drawn));
        counts.results += played.len() as u64;
        counts.forfeits += forfeits.len() as u64;
    }
    let rounds = scoreboard.rounds.len();
    if rounds > 0 && rounds == record.round_count() && scoreboard.is_round_over() {
        counts.played_out = 1;
    } else {
        counts.ended_early = 1;
    }
    counts
}
