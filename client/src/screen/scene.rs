//! All that is on the screen at one moment, without its layout. Strangers' text in it is escaped.

use ttt_protocol::internal::{AnyBoard, AnyLevel, AnySquare};
use ttt_protocol::{Mark, Square};

use super::input::Action;

#[derive(PartialEq)]
pub struct Scene {
    /// Where this is: the game, the room and the server.
    pub place: Vec<String>,
    pub status: StatusText,
    pub body: Body,
    pub keys: Vec<KeyHint>,
}

/// What is going on, in a few words and then in a sentence.
#[derive(PartialEq)]
pub struct StatusText {
    pub tone: Tone,
    pub headline: String,
    pub detail: String,
    /// What may come next.
    pub prompt: String,
    /// Something to notice, such as why a move was refused. It takes the detail's place.
    pub alert: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    /// There is nothing to do but wait.
    Waiting,
    /// Plain news, in no side's colour.
    Neutral,
    Side(Mark),
    Warning,
}

#[derive(PartialEq)]
pub enum Body {
    Lobby(LobbyView),
    Standings(Vec<StandingsRow>),
    Game(Box<GameView>),
}

/// One entrant of a tournament.
#[derive(PartialEq)]
pub struct StandingsRow {
    pub rank: u32,
    pub name: String,
    pub points: String,
    pub remark: &'static str,
    pub is_own: bool,
}

/// The ways to come by a game.
#[derive(Default, PartialEq)]
pub struct LobbyView {
    /// Where the house can be played.
    pub house: Option<LevelChoice>,
    pub heading: &'static str,
    /// Links and commands, each after what it is for.
    pub ways: Vec<(&'static str, String)>,
    pub footnote: &'static str,
}

/// The levels of the house, and the one at which Enter plays it.
#[derive(Clone, Copy, PartialEq)]
pub struct LevelChoice {
    pub levels: [AnyLevel; 5],
    pub chosen: AnyLevel,
}

#[derive(PartialEq)]
pub struct GameView {
    pub grid: Grid,
    pub upper_card: Card,
    pub lower_card: Card,
    pub moves: Vec<ListedMove>,
    /// It goes below the status, where there is room for all of it.
    pub footnote: &'static str,
}

#[derive(PartialEq)]
pub struct Grid {
    pub board: AnyBoard,
    pub last: Option<AnySquare>,
    pub cursor: Option<AnySquare>,
    /// No move follows, even if the board has room for one.
    pub is_final: bool,
    /// The squares that were better than `last`. Only the review of a classic game has any.
    pub better: Vec<Square>,
}

/// One player.
#[derive(PartialEq)]
pub struct Card {
    pub mark: Mark,
    pub name: String,
    pub role: Option<&'static str>,
    pub rating: String,
    /// The series so far, in half points.
    pub score: Option<u32>,
    pub to_move: bool,
    pub clock: Option<ClockReading>,
}

/// What a clock shows, in seconds.
#[derive(Clone, Copy, PartialEq)]
pub struct ClockReading {
    pub left: u64,
    pub of: u64,
}

/// One move in the list of a game's moves.
#[derive(PartialEq)]
pub struct ListedMove {
    pub mark: Mark,
    pub square: AnySquare,
    pub is_blunder: bool,
    pub is_current: bool,
}

/// A key and what it does. A click on it does the same, if it has an `action`.
#[derive(Clone, Copy, PartialEq)]
pub struct KeyHint {
    pub name: &'static str,
    pub effect: &'static str,
    pub action: Option<Action>,
}

impl Grid {
    pub fn new(board: AnyBoard, last: Option<AnySquare>) -> Self {
        Self { board, last, cursor: None, is_final: false, better: Vec::new() }
    }
}

impl StatusText {
    pub fn new(tone: Tone, headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self {
            tone,
            headline: headline.into(),
            detail: detail.into(),
            prompt: String::new(),
            alert: None,
        }
    }

    pub fn reconnecting() -> Self {
        Self::new(Tone::Warning, "Reconnecting…", "The connection to the server was lost.")
    }
}

impl KeyHint {
    pub const QUIT: Self = Self::letter("q", "quit");

    pub const fn letter(name: &'static str, effect: &'static str) -> Self {
        Self::button(name, effect, Action::Type(name.as_bytes()[0] as char))
    }

    pub const fn button(name: &'static str, effect: &'static str, action: Action) -> Self {
        Self { name, effect, action: Some(action) }
    }

    /// One that cannot be clicked.
    pub const fn label(name: &'static str, effect: &'static str) -> Self {
        Self { name, effect, action: None }
    }
}
