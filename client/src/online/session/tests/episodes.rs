//! Sessions play each other through the real manager, while messages are delayed, connections are
//! cut and the server restarts. `SESSION_EPISODES` makes the run longer, and a failure prints the
//! `SESSION_SEED` that replays it.

use std::time::Duration;
use std::{env, panic};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use ttt_protocol::internal::{AnyGameSummary, AnyLevel, AnyMessage};
use ttt_protocol::wire::{GamesQuery, Reason, Seek, Variant};
use ttt_server::simulated_server::{ConnectionEvent, ConnectionId, Output, Query, SimulatedServer};

use super::client::SimulatedClient;
use crate::online::{Goal, HeldSeat, Rematch, Session, Stage};

const STEPS: usize = 1_500;
const SERIES: u64 = 5;

/// Who meets in an episode, and in which room. A bot that stays has one rival, since it finds only
/// one lost start.
const COMPANIES: [(&[Goal], Option<&str>); 7] = [
    (&[Goal::Person, Goal::Person], None),
    (&[Goal::Person, Goal::Stay], None),
    (&[Goal::Games(SERIES), Goal::Games(SERIES)], None),
    (&[Goal::Games(SERIES), Goal::Stay], None),
    (&[Goal::Person, Goal::Script, Goal::OneOpponent, Goal::Games(SERIES)], None),
    (&[Goal::Person, Goal::Person], Some("kitchen")),
    (&[Goal::Person, Goal::Person, Goal::Person], Some("kitchen")),
];

/// The companies play each of these in turn. Ultimate comes less often, since few of its games fit.
const VARIANTS: [Variant; 3] = [Variant::Classic, Variant::Ultimate, Variant::Classic];

struct Episode {
    variant: Variant,
    rng: Xoshiro256PlusPlus,
    server: SimulatedServer,
    clients: Vec<SimulatedClient>,
    last_connection: ConnectionId,
}

#[test]
fn sessions_lose_no_game_to_a_lost_connection() {
    let setting = |name| env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let episodes = setting("SESSION_EPISODES").unwrap_or(70);
    let seeds = setting("SESSION_SEED").map_or(0..episodes, |seed| seed..seed + 1);

    let mut games = 0;
    let mut resumed = 0;
    for seed in seeds.clone() {
        let clients = panic::catch_unwind(|| Episode::new(seed).run())
            .unwrap_or_else(|_| panic!("replay it with SESSION_SEED={seed}"));
        games += clients.iter().map(|client| client.results.len()).sum::<usize>();
        resumed += clients.iter().map(|client| client.resumed).sum::<usize>();
    }
    println!("{games} results, and {resumed} games resumed");
    let episodes = seeds.count();
    assert!(
        episodes < 10 || (games > 5 * episodes && resumed > 5 * episodes),
        "too little happens"
    );
}

impl Episode {
    fn new(seed: u64) -> Self {
        let number = usize::try_from(seed).unwrap();
        let (goals, room) = COMPANIES[number % COMPANIES.len()];
        let variant = VARIANTS[number / COMPANIES.len() % VARIANTS.len()];
        let mut wish = Seek::default();
        wish.variant = Some(variant);
        wish.room = room.map(String::from);
        let clients = ["ann", "bob", "cy", "di"].into_iter().zip(goals);
        Self {
            variant,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            server: SimulatedServer::new(seed),
            clients: clients
                .map(|(name, &goal)| SimulatedClient::new(name, goal, wish.clone()))
                .collect(),
            last_connection: ConnectionId(0),
        }
    }

    fn run(mut self) -> Vec<SimulatedClient> {
        for _ in 0..STEPS {
            let who = self.rng.random_range(0..self.clients.len());
            match self.rng.random_range(0..1_000) {
                0..3 => self = self.restart(),
                3..18 => self.cut(who),
                18..24 => self.cut_unnoticed(who),
                24 => self.rest(),
                25..28 => self.settle_and_check(),
                28..400 => {
                    self.send_one(who);
                }
                400..800 => {
                    self.receive_one(who);
                }
                _ => self.act(who),
            }
        }
        self.settle_and_check();
        self.everyone_leaves();
        self.clients
    }

    /// A front end does something, which may or may not fit the moment.
    fn act(&mut self, who: usize) {
        let now = self.server.now();
        let client = &mut self.clients[who];
        if client.wire.is_none() {
            self.connect(who);
        } else if let Some(open) = client.turns.pop() {
            let square = open.turn.board.legal().into_iter().choose(&mut self.rng).unwrap();
            client.command(|session| session.play(&open, square, now));
        } else if client.goal.is_human() {
            let running = client.running.first().copied();
            // In Ultimate this one searches, and so answers in a later step.
            let level = AnyLevel::of(self.variant)[2];
            match (self.rng.random_range(0..40), running) {
                (0, Some(game)) => client.command(|session| session.resign(game)),
                (1, _) => client.command(|session| session.seek_house(level)),
                (2..6, _) => client.command(Session::seek_anyone),
                (6..12, _) => client.command(Session::accept_earlier_request),
                _ => client.command(Session::ask_for_rematch),
            }
        }
    }

    fn connect(&mut self, who: usize) {
        self.last_connection.0 += 1;
        self.clients[who].connect(self.last_connection);
        self.step(vec![(self.last_connection, self.server.opened())]);
    }

    fn cut(&mut self, who: usize) {
        if let Some(connection) = self.clients[who].disconnect() {
            self.step(vec![(connection, ConnectionEvent::Closed)]);
        }
    }

    /// The server learns of it only from the next hello, which needs the last one's welcome.
    fn cut_unnoticed(&mut self, who: usize) {
        if self.clients[who].is_welcomed() {
            self.clients[who].disconnect();
            self.connect(who);
            self.send_one(who);
            self.receive_one(who);
        }
    }

    /// Lets every offer of a rematch run out, unless that would cost a running game its time.
    fn rest(&mut self) {
        self.settle();
        if self.clients.iter().all(|client| client.running.is_empty()) {
            self.server.pass(Duration::from_secs(61));
            self.step(Vec::new());
            self.settle_and_check();
        }
    }

    fn restart(mut self) -> Self {
        for client in &mut self.clients {
            client.disconnect();
        }
        self.server = self.server.restart();
        self
    }

    /// Lets one message reach the server, and returns whether there was one.
    fn send_one(&mut self, who: usize) -> bool {
        let Some(wire) = &mut self.clients[who].wire else { return false };
        let Some(message) = wire.to_server.pop_front() else { return false };
        let connection = wire.id;
        self.step(vec![(connection, ConnectionEvent::parse(message.to_line().as_bytes()))]);
        true
    }

    fn receive_one(&mut self, who: usize) -> bool {
        self.clients[who].receive(self.server.now())
    }

    fn step(&mut self, events: Vec<(ConnectionId, ConnectionEvent)>) {
        for (to, output) in self.server.step(events) {
            let mut wires = self.clients.iter_mut().filter_map(|client| client.wire.as_mut());
            let Some(wire) = wires.find(|wire| wire.id == to) else { continue };
            match output {
                Output::Send(message) => wire.to_client.push_back(message),
                Output::Query(query) => wire.to_client.push_back(self.server.ask(&query)),
                Output::Update(_) | Output::Close => {}
            }
        }
    }

    /// Connects everyone, and lets every message arrive.
    fn settle(&mut self) {
        let mut is_quiet = false;
        while !is_quiet {
            is_quiet = true;
            for who in 0..self.clients.len() {
                if self.clients[who].wire.is_none() {
                    self.connect(who);
                }
                while self.send_one(who) || self.receive_one(who) {
                    is_quiet = false;
                }
            }
        }
    }

    /// Once all is quiet, each session knows just what the server does, and nobody waits in vain.
    fn settle_and_check(&mut self) {
        self.settle();
        let mut seekers = 0;
        for client in &self.clients {
            let running = self.games(client.name, true);
            let mut held = client.running.clone();
            held.sort_by(|a, b| b.cmp(a));
            assert!(running.iter().map(|game| game.game).eq(held), "{} misses a game", client.name);

            let session = client.session.as_ref().unwrap();
            match session.stage() {
                Stage::Playing(seat) => {
                    assert_eq!(seat.game.board, running[0].moves.board());
                    assert_eq!(seat.game.moves(), Some(running[0].moves));
                    assert_eq!(seat.open_turn.is_some(), seat.game.side_to_move() == Some(seat.me));
                    assert!(!seat.opponent_is_away());
                }
                Stage::Seeking { .. } if session.accepted_request().is_some() => {}
                Stage::Seeking { is_waiting } if client.goal != Goal::Stay => {
                    assert!(is_waiting, "{} seeks unheard", client.name);
                    seekers += 1;
                }
                // A bot that stays keeps no account of what it has agreed to.
                Stage::Over(seat, rematch) if !session.stays() => self.check_rematch(seat, rematch),
                _ => {}
            }
            if let Goal::Games(games) = client.goal {
                assert_eq!(client.has_reached_goal, session.games_played() == games);
                assert!(session.games_played() <= games);
            }
        }
        let one_stays = self.clients.iter().any(|client| client.goal == Goal::Stay);
        assert!(seekers <= usize::from(!one_stays), "two who seek have not met");
    }

    /// Two who have just played see the same score, and each knows whether the other asks for more.
    fn check_rematch(&self, seat: &HeldSeat, rematch: Rematch) {
        let name = &*seat.opponent().name;
        let Some(other) = self.clients.iter().find(|client| client.name == name) else {
            assert_eq!(rematch, Rematch::Possible, "the house always plays again");
            return;
        };
        let session = other.session.as_ref().unwrap();
        match session.stage() {
            Stage::Over(their_seat, theirs) if their_seat.game.id == seat.game.id => {
                assert_eq!(seat.game.score, their_seat.game.score);
                assert!(!(rematch.awaits_answer() && theirs.awaits_answer()), "both ask in vain");
                if other.goal == Goal::Person {
                    assert_eq!(rematch.awaits_answer(), theirs == Rematch::TheyAsked);
                }
            }
            _ if rematch == Rematch::WeAsked && other.goal == Goal::Person => {
                assert!(session.earlier_request().is_some(), "{name} is not told of a request");
            }
            _ => {}
        }
    }

    /// After that no game runs, and none was lost by a connection or told wrongly.
    fn everyone_leaves(&mut self) {
        for client in &mut self.clients {
            client.command(Session::leave);
        }
        self.settle();
        for client in &self.clients {
            assert!(client.session.as_ref().unwrap().has_left());
            assert_eq!(self.games(client.name, true), []);
            for stored in self.games(client.name, false) {
                let ending = stored.ending().unwrap();
                match client.results.get(&stored.game) {
                    Some(told) => assert_eq!((told.moves, told.ending), (stored.moves, ending)),
                    // The opponent has resigned before this client could hear of the game.
                    None => assert!(ending.reason == Reason::Resigned && stored.moves.len() <= 1),
                }
            }
        }
    }

    fn games(&self, player: &str, live: bool) -> Vec<AnyGameSummary> {
        let mut query = GamesQuery::default();
        query.variant = Some(self.variant);
        query.player = Some(player.into());
        query.live = Some(live);
        query.limit = Some(1_000);
        match self.server.ask(&Query::Games(query)) {
            AnyMessage::Games { games, .. } => games,
            other => panic!("no list: {other:?}"),
        }
    }
}
