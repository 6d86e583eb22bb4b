//! Hears all that the server says, and holds it to its word after every batch.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyGameOver, AnyMessage, Turn, milliseconds};
use ttt_protocol::wire::{
    ClientMessage, Code, GameId, Problem, Reason, Seat, ServerMessage, Status, Variant,
};

use super::damage::Damage;
use super::exchange::{self, Exchange};
use super::rating_check::RatingCheck;
use super::request_check::RequestCheck;
use super::series_check::{Batch, SeriesCheck};
use super::store_checks::{self, leads_to};
use super::tournament_check::TournamentCheck;
use super::variant_check::VariantCheck;
use crate::manager::{ConnectionEvent, ConnectionId, Output};
use crate::simulated_server::SimulatedServer;

#[derive(Default)]
pub struct Observer {
    pub connections: BTreeMap<ConnectionId, ClientView>,
    /// The games that the server may lose or abort, since a row of theirs is damaged.
    pub damaged: BTreeSet<GameId>,
    pub series: SeriesCheck,
    pub tournaments: TournamentCheck,
    /// The latest board that anyone was told of.
    boards: BTreeMap<GameId, AnyBoard>,
    results: BTreeMap<GameId, AnyGameOver>,
    ratings: RatingCheck,
    requests: RequestCheck,
    variants: VariantCheck,
}

/// What one connection has been told.
#[derive(Default)]
pub struct ClientView {
    pub name: Option<Arc<str>>,
    pub player_id: Option<u64>,
    pub connection_id: Option<u64>,
    pub seats: BTreeMap<GameId, Mark>,
    /// The latest of each game in which it is to move, and when its clock runs out.
    pub invitations: BTreeMap<GameId, (Turn, Instant)>,
    pub kept_seats: Vec<Seat>,
    /// The game that it has last heard the end of, or been asked to play again.
    pub last_ended: Option<GameId>,
    watches: BTreeSet<GameId>,
    /// The games that it has tried to resume in this batch.
    resuming: Vec<GameId>,
}

impl Observer {
    pub fn newest_game(&self) -> u64 {
        self.boards.last_key_value().map_or(0, |(game, _)| game.0)
    }

    /// The connection that holds a seat.
    pub fn holder(&self, game: GameId, mark: Mark) -> Option<ConnectionId> {
        let holds = |view: &ClientView| view.seats.get(&game) == Some(&mark);
        self.connections.iter().find(|(_, view)| holds(view)).map(|(&connection, _)| connection)
    }

    pub fn step(
        &mut self,
        server: &mut SimulatedServer,
        batch: Vec<(ConnectionId, ConnectionEvent)>,
    ) {
        for (connection, event) in &batch {
            if let ConnectionEvent::Opened { .. } = event {
                self.connections.insert(*connection, ClientView::default());
            } else if let ConnectionEvent::Message(ClientMessage::Resume { game, .. }) = event {
                self.connections.get_mut(connection).unwrap().resuming.push(*game);
            }
        }
        let exchanges = self.follow(server, batch);
        self.requests.follow(&exchanges, server.now());
        let mut announced = BTreeSet::new();
        for (connection, output) in exchanges.into_iter().flat_map(|exchange| exchange.outputs) {
            match output {
                Output::Send(message) => {
                    announced.extend(self.observe(connection, message, server.now()));
                }
                Output::Update(_) => {}
                Output::Query(query) => drop(server.ask(&query)),
                Output::Close => drop(self.connections.remove(&connection).expect("closed twice")),
            }
        }
        for &game in announced.difference(&self.damaged) {
            store_checks::assert_stored(server, game, self.boards[&game], self.results.get(&game));
        }
        assert!(server.engine.manager.holds_seeks_with_reason(), "a seek is held for nobody");
        self.assert_nobody_is_left_waiting(server);
    }

    /// The server dies after its commit, before anyone has heard of it.
    pub fn step_and_crash(
        &mut self,
        server: &mut SimulatedServer,
        batch: Vec<(ConnectionId, ConnectionEvent)>,
    ) {
        self.follow(server, batch);
        self.series.observe_restart();
        self.requests = RequestCheck::default();
        self.connections.clear();
    }

    /// Forgets what was said of damaged rows.
    pub fn excuse(&mut self, damage: Damage) {
        self.tournaments.is_excused = true;
        for game in damage.games {
            self.damaged.insert(game);
            self.boards.insert(game, AnyBoard::empty(Variant::Classic));
            self.variants.forget(game.0);
            self.results.remove(&game);
        }
        if let Some(player) = damage.player {
            self.ratings.forget(player);
        }
    }

    pub fn assert_all_is_stored(&self, server: &SimulatedServer) {
        for (&game, &board) in self.boards.iter().filter(|(game, _)| !self.damaged.contains(game)) {
            store_checks::assert_stored(server, game, board, self.results.get(&game));
        }
    }

    /// Steps the server, and checks what outlives it.
    fn follow(
        &mut self,
        server: &mut SimulatedServer,
        batch: Vec<(ConnectionId, ConnectionEvent)>,
    ) -> Vec<Exchange> {
        let exchanges = exchange::step(server, batch);
        let changes = &server.engine.changes;
        self.ratings.follow(changes);
        let batch = Batch { changes, damaged: &self.damaged, now: server.wall_time() };
        self.series.follow(&exchanges, &batch);
        self.tournaments.follow(&exchanges, server);
        self.variants.follow(&exchanges, server);
        exchanges
    }

    /// Returns the game whose board the message tells of.
    fn observe(
        &mut self,
        connection: ConnectionId,
        message: AnyMessage,
        now: Instant,
    ) -> Option<GameId> {
        let view = self.connections.get_mut(&connection).expect("a message after the close");
        let (game, board) = match message {
            AnyMessage::Start(start) => {
                let held = view.seats.insert(start.game, start.me);
                assert_ne!(held, Some(start.me.other()), "one connection holds both seats");
                assert!(!self.results.contains_key(&start.game), "a start after the end");
                (start.game, start.board)
            }
            AnyMessage::Invitation { game, turn } => {
                view.observe_turn(game, turn, now);
                (game, turn.board)
            }
            AnyMessage::Position(position) => {
                view.watches.insert(position.game);
                (position.game, position.board)
            }
            AnyMessage::GameOver(mut result) => {
                // Only a human is told these, and they are today's.
                result.ratings = None;
                view.observe_result(&result, now);
                assert_eq!(
                    *self.results.entry(result.game).or_insert(result),
                    result,
                    "two results"
                );
                (result.game, result.board)
            }
            AnyMessage::Games { .. } => return None,
            AnyMessage::Other(message) => {
                view.observe_other(message);
                return None;
            }
        };
        let before = self.boards.insert(game, board).unwrap_or(board);
        assert!(leads_to(before, board), "game {game} went from {before:?} to {board:?}");
        Some(game)
    }

    fn assert_nobody_is_left_waiting(&mut self, server: &SimulatedServer) {
        let mut holders = BTreeSet::new();
        for view in self.connections.values_mut() {
            view.resuming.clear();
            for game in view.seats.keys().chain(&view.watches) {
                assert!(!self.results.contains_key(game), "somebody missed the end of {game}");
            }
            assert!(view.seats.iter().all(|seat| holders.insert(seat)), "two in one seat");
            view.invitations.retain(|&game, (asked, _)| {
                store_checks::stored(server, game).moves.board() == asked.board
            });
            for (_, deadline) in view.invitations.values() {
                assert!(*deadline > server.now(), "a clock ran out unnoticed");
            }
        }
    }
}

impl ClientView {
    fn observe_turn(&mut self, game: GameId, turn: Turn, now: Instant) {
        assert_eq!(self.seats.get(&game), Some(&turn.me), "invited without a seat, or out of turn");
        let deadline = now + Duration::from_millis(milliseconds(turn.time.unwrap()));
        if let Some((before, old)) = self.invitations.insert(game, (turn, deadline)) {
            let is_new_turn = before.board.ply() < turn.board.ply();
            assert!(is_new_turn || deadline <= old.max(now), "a clock went back");
        }
    }

    fn observe_other(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Welcome(welcome) => {
                self.kept_seats = welcome.seats;
                self.name = Some(welcome.name);
                self.player_id = welcome.player_id;
                self.connection_id = welcome.connection_id;
            }
            ServerMessage::Renamed { name, .. } => self.name = Some(name),
            ServerMessage::Inbox(inbox) => {
                self.kept_seats = inbox.seats;
                self.last_ended =
                    inbox.rematches.first().map(|asked| asked.game).or(self.last_ended);
            }
            ServerMessage::Opponent { game, status: Status::WantsRematch, .. } => {
                self.last_ended = Some(game);
            }
            ServerMessage::Error(Problem { code: Code::Replaced, game: Some(game), .. }) => {
                self.seats.remove(&game).expect("replaced without a seat");
                self.invitations.remove(&game);
            }
            _ => {}
        }
    }

    fn observe_result(&mut self, result: &AnyGameOver, now: Instant) {
        store_checks::assert_legal_ending(result.moves, result.ending());
        let game = result.game;
        let was_seated = self.seats.remove(&game).is_some();
        let was_watching = self.watches.remove(&game);
        let awaited = was_seated || was_watching || self.resuming.contains(&game);
        assert!(awaited, "the result of {game} came twice, or to a stranger");
        if let Some((asked, deadline)) = self.invitations.remove(&game)
            && (result.reason, result.board) == (Reason::Timeout, asked.board)
        {
            assert!(now + Duration::from_millis(1) > deadline, "a time-out came early");
        }
        self.last_ended = Some(game);
    }
}
