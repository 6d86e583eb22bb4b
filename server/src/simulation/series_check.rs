//! Keeps the score of every series again, and holds the server's to it.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, SystemTime};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMessage, ByMark, Ending};
use ttt_protocol::wire::{ClientMessage, GameId, Kind, Points, Reason};

use super::exchange::Exchange;
use crate::manager::{Changes, ConnectionId, GameRecord, Output, PlayerId};

const HOUR: Duration = Duration::from_hours(1);

/// The store keeps whole seconds, so after a restart a series can lapse this much early.
const SECOND: Duration = Duration::from_secs(1);

/// Twice each player's points.
type Score = BTreeMap<PlayerId, u32>;

#[derive(Default)]
pub struct SeriesCheck {
    pub counts: SeriesCounts,
    games: BTreeMap<GameId, KnownGame>,
    /// The connections that have asked for a side since their last `cancel`.
    choosers: BTreeSet<ConnectionId>,
}

/// How often each rule was put to the test.
#[derive(Clone, Copy, Debug, Default)]
pub struct SeriesCounts {
    pub by_rematch: u64,
    pub by_room: u64,
    pub through_restart: u64,
    pub lapsed: u64,
    pub alternated: u64,
}

struct KnownGame {
    /// As it started.
    record: GameRecord,
    /// With its result, once it has one. It is `None` outside a series.
    score: Option<Score>,
    ended_at: Option<SystemTime>,
    is_from_before_restart: bool,
}

/// What is known of one batch as a whole.
pub struct Batch<'a> {
    pub changes: &'a Changes,
    pub damaged: &'a BTreeSet<GameId>,
    pub now: SystemTime,
}

impl SeriesCheck {
    pub fn follow(&mut self, exchanges: &[Exchange], batch: &Batch<'_>) {
        let (deadlines, events) = exchanges.split_last().unwrap();
        for exchange in events {
            self.observe(exchange, batch);
        }
        // A deadline can end a game that nobody is there to hear of.
        for game in batch.changes.started.iter().chain(&batch.changes.played) {
            if let Some(ending) = game.ending {
                self.end(game.id, ending, batch.now);
            }
        }
        self.observe(deadlines, batch);
    }

    pub fn observe_restart(&mut self) {
        for game in self.games.values_mut() {
            game.is_from_before_restart = true;
        }
    }

    fn observe(&mut self, exchange: &Exchange, batch: &Batch<'_>) {
        let mut rematch = None;
        match &exchange.request {
            Some((connection, ClientMessage::Seek(seek))) if seek.me.is_some() => {
                self.choosers.insert(*connection);
            }
            Some((connection, ClientMessage::Cancel)) => _ = self.choosers.remove(connection),
            Some((_, ClientMessage::Rematch { game, .. })) => rematch = Some(*game),
            _ => {}
        }
        for (_, output) in &exchange.outputs {
            let Output::Send(message) = output else { continue };
            let (game, told, expected) = match message {
                AnyMessage::Start(start) => {
                    if !self.games.contains_key(&start.game) {
                        let is_side_chosen = self.is_side_chosen(start.game, exchange);
                        self.start(start.game, rematch.take(), is_side_chosen, batch);
                    }
                    (start.game, start.score, self.games[&start.game].score_before())
                }
                AnyMessage::Position(position) => {
                    (position.game, position.score, self.games[&position.game].score_before())
                }
                AnyMessage::GameOver(result) => {
                    self.end(result.game, result.ending(), batch.now);
                    (result.game, result.score, self.games[&result.game].score.clone())
                }
                _ => continue,
            };
            if !batch.damaged.contains(&game) {
                let told = told.map(|[x, o]| by_player(&self.games[&game].record, ByMark { x, o }));
                assert_eq!(told, expected, "the score of game {game} was told wrongly");
            }
        }
    }

    fn is_side_chosen(&self, game: GameId, exchange: &Exchange) -> bool {
        exchange.outputs.iter().any(|(connection, output)| {
            matches!(output, Output::Send(AnyMessage::Start(start)) if start.game == game)
                && self.choosers.contains(connection)
        })
    }

    fn start(
        &mut self,
        id: GameId,
        rematch: Option<GameId>,
        is_side_chosen: bool,
        batch: &Batch<'_>,
    ) {
        let record = *batch.changes.started.iter().find(|game| game.id == id).unwrap();
        let score = record.setup.score.map(|score| by_player(&record, score));
        assert_eq!(score.is_some(), makes_a_series(&record), "game {id} is in a series, or is not");
        let game = KnownGame { record, score, ended_at: None, is_from_before_restart: false };
        if game.score.is_some() {
            self.check_start(&game, rematch, is_side_chosen, batch);
        }
        self.games.insert(id, game);
    }

    fn check_start(
        &mut self,
        game: &KnownGame,
        rematch: Option<GameId>,
        is_side_chosen: bool,
        batch: &Batch<'_>,
    ) {
        let GameRecord { id, setup, seats, .. } = game.record;
        let theirs: Vec<&KnownGame> =
            self.games.values().filter(|other| other.has_players_of(game)).collect();
        let rematched = theirs.iter().find(|other| Some(other.record.id) == rematch);
        let Some(before) = rematched.or(theirs.last()) else { return game.assert_is_first() };
        if batch.damaged.contains(&before.record.id) {
            return;
        }
        if before.age(batch.now) >= HOUR.saturating_sub(SECOND) {
            // An older game that has run alongside may have ended later, and go on in its place.
            if theirs.iter().all(|other| other.age(batch.now) >= HOUR) {
                self.counts.lapsed += 1;
                game.assert_is_first();
            }
            return;
        }
        let is_same_room = setup.room == before.record.setup.room;
        if rematched.is_some() {
            assert!(is_same_room, "the rematch {id} has left the room");
            assert_eq!(game.record.variant(), before.record.variant(), "{id} is another game");
        } else if setup.room.is_none() || !is_same_room {
            return game.assert_is_first();
        }

        assert_eq!(game.score, before.score, "game {id} does not go on from {}", before.record.id);
        if !is_side_chosen {
            assert_eq!(seats.x.player, before.record.seats.o.player, "{id} keeps the sides");
            self.counts.alternated += 1;
        }
        self.counts.by_rematch += u64::from(rematched.is_some());
        self.counts.by_room += u64::from(rematched.is_none());
        self.counts.through_restart += u64::from(before.is_from_before_restart);
    }

    fn end(&mut self, id: GameId, ending: Ending, now: SystemTime) {
        let running = self.games.get_mut(&id).filter(|game| game.ended_at.is_none());
        let Some(game) = running else { return };
        game.ended_at = Some(now);
        let Some(score) = &mut game.score else { return };
        for mark in Mark::ALL {
            let won = match ending.winner {
                Some(winner) if winner == mark => 2,
                None if ending.reason != Reason::Aborted => 1,
                _ => 0,
            };
            // A damaged row can hand on the highest number there is.
            let halves = score.get_mut(&game.record.seats[mark].player).unwrap();
            *halves = halves.saturating_add(won);
        }
    }
}

impl SeriesCounts {
    pub fn add(&mut self, other: Self) {
        self.by_rematch += other.by_rematch;
        self.by_room += other.by_room;
        self.through_restart += other.through_restart;
        self.lapsed += other.lapsed;
        self.alternated += other.alternated;
    }

    pub fn covers_every_rule(self) -> bool {
        ![self.by_rematch, self.by_room, self.through_restart, self.lapsed, self.alternated]
            .contains(&0)
    }
}

impl KnownGame {
    fn score_before(&self) -> Option<Score> {
        self.record.setup.score.map(|score| by_player(&self.record, score))
    }

    /// Whether both games are in a series of the same two names.
    fn has_players_of(&self, other: &Self) -> bool {
        let scores = self.score.as_ref().zip(other.score.as_ref());
        scores.is_some_and(|(own, others)| own.keys().eq(others.keys()))
    }

    /// How long ago it ended, or zero while it runs.
    fn age(&self, now: SystemTime) -> Duration {
        now.duration_since(self.ended_at.unwrap_or(now)).unwrap()
    }

    fn assert_is_first(&self) {
        let has_points = self.score.iter().flat_map(Score::values).any(|&halves| halves > 0);
        assert!(!has_points, "game {} starts a series with points", self.record.id);
    }
}

fn by_player(game: &GameRecord, score: ByMark<Points>) -> Score {
    Mark::ALL.map(|mark| (game.seats[mark].player, score[mark].halves())).into()
}

/// The rule is written again here, so that a mistake in the manager's shows.
fn makes_a_series(game: &GameRecord) -> bool {
    let ByMark { x, o } = game.seats;
    let are_two_names = x.claimed && o.claimed && x.player != o.player;
    are_two_names && [x.kind, o.kind].contains(&Kind::Human) && game.setup.tournament.is_none()
}
