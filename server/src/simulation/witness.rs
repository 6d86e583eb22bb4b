//! Hears all that the server says, and holds it to its word after every batch.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GameOver, Invitation, Reason, Seat, ServerMessage,
};
use ttt_protocol::{Board, Mark, Square};

use super::audit::{self, Ratings};
use super::rig::Rig;
use crate::manager::{ConnectionId, Event, Output};

#[derive(Default)]
pub struct Witness {
    pub connections: BTreeMap<ConnectionId, Known>,
    /// The latest board that anyone was told of.
    pub boards: BTreeMap<GameId, Board>,
    pub results: BTreeMap<GameId, GameOver>,
    ratings: Ratings,
}

/// What one connection has been told.
#[derive(Default)]
pub struct Known {
    pub seats: BTreeMap<GameId, Mark>,
    /// The latest of each game in which it is to move, and when its clock runs out.
    pub invitations: BTreeMap<GameId, (Invitation, Instant)>,
    pub kept_seats: Vec<Seat>,
    pub last_ended: Option<GameId>,
    watches: BTreeSet<GameId>,
    /// The games that it has tried to resume in this batch.
    resuming: Vec<GameId>,
}

impl Witness {
    pub fn newest_game(&self) -> u64 {
        self.boards.last_key_value().map_or(0, |(game, _)| game.0)
    }

    pub fn step(&mut self, rig: &mut Rig, batch: Vec<(ConnectionId, Event)>) {
        for (connection, event) in &batch {
            if let Event::Opened { .. } = event {
                self.connections.insert(*connection, Known::default());
            } else if let Event::Message(ClientMessage::Resume { game, .. }) = event {
                self.connections.get_mut(connection).unwrap().resuming.push(*game);
            }
        }
        let mut announced = BTreeSet::new();
        for (connection, output) in rig.step(batch) {
            match output {
                Output::Send(message) => {
                    announced.extend(self.hear(connection, message, rig.now.instant));
                }
                Output::Query(_) => {}
                Output::Close => drop(self.connections.remove(&connection).expect("closed twice")),
            }
        }
        for game in announced {
            audit::is_stored(rig, game, self.boards[&game], self.results.get(&game));
        }
        self.ratings.follow(&rig.engine.changes);
        self.nobody_is_left_waiting(rig);
    }

    pub fn lose_everyone(&mut self, rig: &Rig) {
        self.ratings.follow(&rig.engine.changes);
        self.connections.clear();
    }

    /// Returns the game whose board the message tells of.
    fn hear(
        &mut self,
        connection: ConnectionId,
        message: ServerMessage,
        now: Instant,
    ) -> Option<GameId> {
        let known = self.connections.get_mut(&connection).expect("a message after the close");
        let (game, board) = match message {
            ServerMessage::Start(start) => {
                let held = known.seats.insert(start.game, start.me);
                assert_ne!(held, Some(start.me.other()), "one connection holds both seats");
                assert!(!self.results.contains_key(&start.game), "a start after the end");
                (start.game, start.board)
            }
            ServerMessage::Invitation(asked) => {
                assert_eq!(known.seats.get(&asked.game), Some(&asked.me), "invited without a seat");
                assert_eq!(asked.board.turn(), Some(asked.me), "invited out of turn");
                let deadline = now + Duration::from_millis(asked.time_ms);
                if let Some((before, old)) = known.invitations.insert(asked.game, (asked, deadline))
                {
                    assert!(
                        before.ply < asked.ply || deadline <= old.max(now),
                        "a clock went back"
                    );
                }
                (asked.game, asked.board)
            }
            ServerMessage::Position(position) => {
                known.watches.insert(position.game);
                (position.game, position.board)
            }
            ServerMessage::GameOver(mut result) => {
                // Only a human is told these, and they are today's.
                result.ratings = None;
                known.hear_result(&result, now);
                assert_eq!(
                    *self.results.entry(result.game).or_insert(result),
                    result,
                    "two results"
                );
                (result.game, result.board)
            }
            ServerMessage::Welcome(welcome) => {
                known.kept_seats = welcome.seats;
                return None;
            }
            ServerMessage::Error(problem) if problem.code == Code::Replaced => {
                known.seats.remove(&problem.game?).expect("replaced without a seat");
                known.invitations.remove(&problem.game?);
                return None;
            }
            _ => return None,
        };
        let before = self.boards.insert(game, board).unwrap_or_default();
        assert!(leads_to(before, board), "game {game} went from {before:?} to {board:?}");
        Some(game)
    }

    fn nobody_is_left_waiting(&mut self, rig: &Rig) {
        let mut holders = BTreeSet::new();
        for known in self.connections.values_mut() {
            known.resuming.clear();
            for game in known.seats.keys().chain(&known.watches) {
                assert!(!self.results.contains_key(game), "somebody missed the end of {game}");
            }
            assert!(known.seats.iter().all(|seat| holders.insert(seat)), "two in one seat");
            known
                .invitations
                .retain(|&game, (asked, _)| audit::stored(rig, game).moves.board() == asked.board);
            for (_, deadline) in known.invitations.values() {
                assert!(*deadline > rig.now.instant, "a clock ran out unnoticed");
            }
        }
    }
}

impl Known {
    fn hear_result(&mut self, result: &GameOver, now: Instant) {
        audit::is_legal(result.moves, result.ending());
        let game = result.game;
        let resumed = self.resuming.contains(&game);
        let awaited = self.seats.remove(&game).is_some() | self.watches.remove(&game) | resumed;
        assert!(awaited, "the result of {game} came twice, or to a stranger");
        if let Some((asked, deadline)) = self.invitations.remove(&game)
            && (result.reason, result.board) == (Reason::Timeout, asked.board)
        {
            assert!(now + Duration::from_millis(1) > deadline, "a time-out came early");
        }
        self.last_ended = Some(game);
    }
}

pub fn leads_to(before: Board, after: Board) -> bool {
    Square::ALL
        .iter()
        .all(|&square| before.get(square).is_none_or(|m| after.get(square) == Some(m)))
}
