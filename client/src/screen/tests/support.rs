//! A player's screen and a spectator's, with the test in the server's place.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use ttt_protocol::Mark;
use ttt_protocol::internal::{
    AnyGameOver, AnyLevel, AnyMessage, AnyMoves, AnyPosition, AnySquare, AnyStart, ByMark, Ending,
    Rating, Turn, milliseconds,
};
use ttt_protocol::wire::{
    ClientMessage, Feature, GameId, Kind, NewRating, Points, Profile, Reason, Seek, ServerMessage,
    Status, Variant, Welcome,
};

use crate::online::{Goal, Session, SpectatorEvent};
use crate::screen::draw;
use crate::screen::input::{Action, ClickTarget, Direction};
use crate::screen::play::PlayScreen;
use crate::screen::scene::Scene;
use crate::screen::watch::WatchScreen;

pub const SERVER: &str = "ttt.example:7878";
pub const MOVE_TIME: Duration = Duration::from_mins(5);

/// O's first move is a blunder, and X wins down the left.
pub const X_WINS: &str = "B2 B1 A1 C3 A3 C1 A2";
pub const DRAW: &str = "A3 B3 C3 B2 A2 C2 B1 A1 C1";

/// Ada's screen, with her real session.
pub struct Ada {
    pub screen: PlayScreen,
    pub session: Session,
    pub now: Instant,
    pub game: GameId,
    /// That of her next game.
    pub variant: Variant,
    pub players: ByMark<Profile>,
    /// The level of the opponent in her next game, if it is the house.
    pub house: Option<AnyLevel>,
    /// X's half points and O's, as the server's next start or result gives them.
    pub score: Option<[u32; 2]>,
    pub has_quit: bool,
    welcome: Welcome,
    me: Mark,
    tournament: Option<Arc<str>>,
}

/// A spectator's screen.
pub struct Fan {
    pub watch: WatchScreen,
    variant: Variant,
    pub now: Instant,
}

impl Ada {
    pub fn waiting(server: &str, room: &str) -> Self {
        let mut seek = Seek::default();
        seek.room = Some(room.into());
        Self::welcomed(server, seek, Vec::new())
    }

    /// Waiting on a server that has every feature.
    pub fn seeking(change: impl FnOnce(&mut Seek)) -> Self {
        let mut seek = Seek::default();
        change(&mut seek);
        let features = vec![
            Feature::Clock,
            Feature::Opponent,
            Feature::Rename,
            Feature::Series,
            Feature::Ultimate,
        ];
        Self::welcomed(SERVER, seek, features)
    }

    /// She has asked to join a tournament.
    pub fn entering(code: &str) -> Self {
        let welcome = Welcome::new("ada".into(), Vec::new(), vec![Feature::Tournaments]);
        let session = Session::entering(Goal::Person, code.into(), &welcome).unwrap();
        Self { tournament: Some(code.into()), ..Self::new(SERVER, session, welcome) }
    }

    fn welcomed(server: &str, seek: Seek, features: Vec<Feature>) -> Self {
        let welcome = Welcome::new("ada".into(), Vec::new(), features);
        let session = Session::new(Goal::Person, seek, &welcome).unwrap();
        let mut ada = Self::new(server, session, welcome);
        ada.is_told(ServerMessage::Waiting);
        ada
    }

    fn new(server: &str, session: Session, welcome: Welcome) -> Self {
        Self {
            screen: PlayScreen::new(server.parse().unwrap(), session.variant(), None),
            variant: session.variant(),
            session,
            now: Instant::now(),
            game: GameId(0),
            players: ada_and_bob(),
            house: None,
            score: None,
            has_quit: false,
            welcome,
            me: Mark::X,
            tournament: None,
        }
    }

    /// As X against bob, after these moves.
    pub fn playing(squares: &str) -> Self {
        let mut ada = Self::waiting(SERVER, "lab");
        ada.game = GameId(1);
        ada.resumes(squares);
        ada
    }

    pub fn having_won() -> Self {
        let mut ada = Self::playing("");
        ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
        ada
    }

    pub fn starts(&mut self, me: Mark, opponent: &str) {
        self.players = ByMark::seen_from(me, rated("ada", 1612), rated(opponent, 1488));
        self.game.0 += 1;
        self.me = me;
        self.resumes("");
    }

    /// Is told of the game, and is invited if the move is hers.
    pub fn resumes(&mut self, squares: &str) {
        let moves = moves(self.variant, squares);
        let mut start = self.bare_start(squares);
        start.you = Some(self.players[self.me].clone());
        start.moves = Some(moves);
        start.time_ms = Some(milliseconds(MOVE_TIME));
        start.opponent_ms = Some(milliseconds(MOVE_TIME));
        if let Some(level) = self.house {
            start.set_house_level(level);
        }
        start.tournament.clone_from(&self.tournament);
        start.score = self.points();
        self.is_told(AnyMessage::Start(start));
        if moves.board().turn() == Some(self.me) {
            self.is_invited(squares);
        }
    }

    /// The start as the first release's server sends it.
    pub fn bare_start(&self, squares: &str) -> AnyStart {
        AnyStart::new(
            self.game,
            self.me,
            self.players[self.me.other()].clone(),
            moves(self.variant, squares).board(),
        )
    }

    pub fn is_invited(&mut self, squares: &str) {
        let turn = Turn::new(moves(self.variant, squares).board(), Some(MOVE_TIME)).unwrap();
        self.is_told(AnyMessage::Invitation { game: self.game, turn });
    }

    pub fn ends(&mut self, squares: &str, winner: Option<Mark>, reason: Reason) {
        let mut result =
            AnyGameOver::new(self.game, moves(self.variant, squares), Ending { winner, reason });
        result.score = self.points();
        self.is_told(AnyMessage::GameOver(result));
    }

    /// Wins as X, which moves X's rating and O's from the first of each pair to the second.
    pub fn wins_rated(&mut self, changes: [(i32, i32); 2]) {
        let ending = Ending { winner: Some(Mark::X), reason: Reason::ThreeInARow };
        let mut result = AnyGameOver::new(self.game, moves(self.variant, X_WINS), ending);
        result.ratings =
            Some(changes.map(|(old, new)| NewRating::new(rating(new), Some(rating(old)))));
        self.is_told(AnyMessage::GameOver(result));
    }

    pub fn is_told(&mut self, message: impl Into<AnyMessage>) {
        self.session.on_message(message.into(), String::new(), self.now).unwrap();
        self.passes_events_on();
    }

    pub fn hears_that_bob(&mut self, status: Status) {
        self.is_told(ServerMessage::opponent(self.game, status));
    }

    pub fn loses_the_connection(&mut self) {
        self.session.on_connection_lost("reset".into());
        self.passes_events_on();
    }

    pub fn reconnects(&mut self) {
        self.session.on_reconnected(&self.welcome).unwrap();
        self.passes_events_on();
    }

    /// Returns what the keys make her session send.
    pub fn presses(&mut self, keys: &str) -> Vec<ClientMessage> {
        keys.chars().flat_map(|key| self.does(action(key))).collect()
    }

    pub fn does(&mut self, action: Action) -> Vec<ClientMessage> {
        drop(self.session.take_outgoing());
        self.has_quit |= self.screen.on_action(action, &mut self.session, self.now).is_break();
        self.session.take_outgoing().collect()
    }

    pub fn scene(&self) -> Scene {
        self.screen.scene(&self.session, self.now)
    }

    pub fn next_change(&self) -> Option<Instant> {
        PlayScreen::next_change(&self.session, self.now)
    }

    pub fn sees(&self) -> String {
        picture(&self.scene(), 80, 24)
    }

    fn points(&self) -> Option<[Points; 2]> {
        self.score.map(|score| score.map(Points::from_halves))
    }

    fn passes_events_on(&mut self) {
        while let Some(event) = self.session.next_event() {
            self.screen.on_event(event);
        }
    }
}

impl Fan {
    pub fn new(follows: bool) -> Self {
        Self::of(Variant::Classic, follows)
    }

    pub fn of(variant: Variant, follows: bool) -> Self {
        Self {
            watch: WatchScreen::new(SERVER.parse().unwrap(), variant, follows),
            variant,
            now: Instant::now(),
        }
    }

    pub fn is_shown(&mut self, game: u64, squares: &str) {
        let position = position_after(GameId(game), moves(self.variant, squares));
        self.watch.on_event(SpectatorEvent::Position(position), self.now);
    }

    pub fn is_shown_a_win(&mut self, game: u64) {
        self.is_shown(game, X_WINS);
        let ending = Ending { winner: Some(Mark::X), reason: Reason::ThreeInARow };
        self.watch.on_event(
            SpectatorEvent::Over(AnyGameOver::new(
                GameId(game),
                moves(self.variant, X_WINS),
                ending,
            )),
            self.now,
        );
    }

    pub fn presses(&mut self, key: char) {
        assert!(self.watch.on_action(action(key), self.now).is_continue());
    }

    pub fn sees(&self) -> String {
        picture(&self.watch.scene(self.now), 80, 24)
    }
}

fn action(key: char) -> Action {
    match key {
        '\r' => Action::Enter,
        '⌫' => Action::Erase,
        '⎋' => Action::Escape,
        '←' => Action::Arrow(Direction::Left),
        '→' => Action::Arrow(Direction::Right),
        '↑' => Action::Arrow(Direction::Up),
        '↓' => Action::Arrow(Direction::Down),
        other => Action::Type(other),
    }
}

pub fn moves(variant: Variant, squares: &str) -> AnyMoves {
    let squares = squares.split_whitespace().map(|name| AnySquare::parse(variant, name).unwrap());
    AnyMoves::replay(variant, squares).unwrap()
}

fn rating(points: i32) -> Rating {
    Rating { points, deviation: 60 }
}

fn rated(name: &str, points: i32) -> Profile {
    Profile::new(name.into(), Kind::Human, Some(rating(points)))
}

fn ada_and_bob() -> ByMark<Profile> {
    ByMark { x: rated("ada", 1612), o: rated("bob", 1488) }
}

pub fn position(game: GameId, squares: &str) -> AnyPosition {
    position_after(game, moves(Variant::Classic, squares))
}

fn position_after(game: GameId, moves: AnyMoves) -> AnyPosition {
    let time_left = moves.board().turn().map(|_| MOVE_TIME);
    AnyPosition::new(game, ada_and_bob(), moves, time_left)
}

pub fn drawn(scene: &Scene, width: u16, height: u16) -> (Buffer, Vec<ClickTarget>) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let targets = draw::scene(scene, &mut buffer);
    (buffer, targets)
}

/// The screen as text, without its styles.
pub fn picture(scene: &Scene, width: u16, height: u16) -> String {
    let (buffer, _) = drawn(scene, width, height);
    let row = |y| {
        let mut row = String::new();
        // A wide character covers the cell after it.
        while let Some(cell) = buffer.cell((u16::try_from(Span::raw(&row).width()).unwrap(), y)) {
            row += cell.symbol();
        }
        format!("{}\n", row.trim_end())
    };
    (0..height).map(row).collect()
}

#[track_caller]
pub fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "{text:?} is not on this screen:\n{screen}");
}

#[track_caller]
pub fn assert_hides(screen: &str, text: &str) {
    assert!(!screen.contains(text), "{text:?} is on this screen:\n{screen}");
}
