//! The screens, fed with events and actions by hand and drawn into a buffer.

mod behaviour;
mod looks;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;
use tokio::time::Instant;
use ttt_protocol::internal::{ByMark, Ending, Rating};
use ttt_protocol::wire::{
    GameId, GameOver, Invitation, Kind, Position, Profile, Reason, Seek, ServerMessage, Start,
    Status,
};
use ttt_protocol::{Board, Mark, Moves};

use super::draw;
use super::input::{Action, Direction, Target};
use super::play::{Command, Play};
use super::scene::Scene;
use super::watch::Watch;
use crate::online::{Event, Sight};

const SERVER: &str = "ttt.example:7878";
const MOVE_TIME: Duration = Duration::from_mins(5);

/// O's first move is a blunder, and X wins down the left.
const X_WINS: &str = "B2 B1 A1 C3 A3 C1 A2";
const DRAW: &str = "A3 B3 C3 B2 A2 C2 B1 A1 C1";

/// Ada's screen. The test plays the server.
struct Ada {
    play: Play,
    now: Instant,
    game: GameId,
    me: Mark,
    players: ByMark<Profile>,
}

/// A spectator's screen.
struct Fan {
    watch: Watch,
    now: Instant,
}

impl Ada {
    fn waiting(server: &str, room: &str) -> Self {
        let mut seek = Seek::default();
        seek.room = Some(room.into());
        let play = Play::new("ada".into(), server.parse().unwrap(), seek);
        let (now, game, me, players) = (Instant::now(), GameId(0), Mark::X, ada_and_bob());
        let mut ada = Self { play, now, game, me, players };
        ada.is_told(ServerMessage::Waiting);
        ada
    }

    /// As X against bob, after these moves.
    fn playing(squares: &str) -> Self {
        let mut ada = Self::waiting(SERVER, "lab");
        ada.game = GameId(1);
        ada.resumes(squares);
        ada
    }

    fn having_won() -> Self {
        let mut ada = Self::playing("");
        ada.ends(X_WINS, Some(Mark::X), Reason::ThreeInARow);
        ada
    }

    fn starts(&mut self, me: Mark, opponent: &str) {
        self.players = ByMark::seen_from(me, rated("ada", 1612), rated(opponent, 1488));
        (self.game, self.me) = (GameId(self.game.0 + 1), me);
        self.resumes("");
    }

    fn resumes(&mut self, squares: &str) {
        let opponent = self.players[self.me.other()].clone();
        let start =
            ServerMessage::Start(Start::new(self.game, self.me, opponent, moves(squares).board()));
        assert_eq!(self.is_told(start), Some(Command::Watch(self.game)));
        self.reaches(squares);
    }

    /// Hears of the position, and is invited if the move is hers.
    fn reaches(&mut self, squares: &str) {
        self.is_told(position(self.game, self.players.clone(), squares));
        let board = moves(squares).board();
        if board.turn() == Some(self.me) {
            self.is_told(ServerMessage::Invitation(self.invitation(board)));
        }
    }

    fn ends(&mut self, squares: &str, winner: Option<Mark>, reason: Reason) {
        let result = GameOver::new(self.game, moves(squares), Ending { winner, reason });
        self.hears(Event::Ended { result, line: String::new(), rematch: true });
    }

    fn invitation(&self, board: Board) -> Invitation {
        Invitation::new(self.game, board, MOVE_TIME).unwrap()
    }

    fn hears(&mut self, event: Event) -> Option<Command> {
        self.play.hear(event, self.now)
    }

    fn is_told(&mut self, message: ServerMessage) -> Option<Command> {
        self.hears(Event::Message(message))
    }

    fn hears_that_bob(&mut self, status: Status) {
        self.is_told(ServerMessage::opponent(self.game, status));
    }

    fn loses_the_connection(&mut self) {
        self.hears(Event::Reconnecting { cause: "reset".into() });
    }

    fn presses(&mut self, keys: &str) -> Vec<Command> {
        keys.chars().filter_map(|key| self.play.act(action(key))).collect()
    }

    fn scene(&self) -> Scene {
        self.play.scene(self.now)
    }

    fn sees(&self) -> String {
        picture(&self.scene(), 80, 24)
    }
}

impl Fan {
    fn new(follows: bool) -> Self {
        Self { watch: Watch::new(SERVER.parse().unwrap(), follows), now: Instant::now() }
    }

    fn is_shown(&mut self, game: u64, squares: &str) {
        let ServerMessage::Position(now) = position(GameId(game), ada_and_bob(), squares) else {
            unreachable!()
        };
        self.watch.see(Sight::Position(now), self.now);
    }

    fn is_shown_a_win(&mut self, game: u64) {
        self.is_shown(game, X_WINS);
        let ending = Ending { winner: Some(Mark::X), reason: Reason::ThreeInARow };
        self.watch.see(Sight::Over(GameOver::new(GameId(game), moves(X_WINS), ending)), self.now);
    }

    fn presses(&mut self, key: char) {
        assert!(self.watch.act(action(key), self.now).is_continue());
    }

    fn sees(&self) -> String {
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

fn moves(squares: &str) -> Moves {
    Moves::replay(squares.split_whitespace().map(|name| name.parse().unwrap())).unwrap()
}

fn rated(name: &str, points: i32) -> Profile {
    Profile::new(name.into(), Kind::Human, Some(Rating { points, deviation: 60 }))
}

fn ada_and_bob() -> ByMark<Profile> {
    ByMark { x: rated("ada", 1612), o: rated("bob", 1488) }
}

fn position(game: GameId, players: ByMark<Profile>, squares: &str) -> ServerMessage {
    let moves = moves(squares);
    let time_left = moves.board().turn().map(|_| MOVE_TIME);
    ServerMessage::Position(Position::new(game, players, moves, time_left))
}

fn drawn(scene: &Scene, width: u16, height: u16) -> (Buffer, Vec<Target>) {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    let targets = draw::scene(scene, &mut buffer);
    (buffer, targets)
}

/// The screen as text, without its styles.
fn picture(scene: &Scene, width: u16, height: u16) -> String {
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
fn assert_shows(screen: &str, text: &str) {
    assert!(screen.contains(text), "{text:?} is not on this screen:\n{screen}");
}

#[track_caller]
fn assert_hides(screen: &str, text: &str) {
    assert!(!screen.contains(text), "{text:?} is on this screen:\n{screen}");
}
