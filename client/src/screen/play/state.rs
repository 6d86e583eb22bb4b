//! What each key and each event does to a player's screen.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use ttt_protocol::NotASquare;
use ttt_protocol::internal::{AnyLevel, AnyMoves, AnySquare, ByVariant, Ending};
use ttt_protocol::wire::{GameId, Variant};

use super::keys;
use super::score::Score;
use crate::escape::escape;
use crate::online::{Address, OpenTurn, Session, SessionEvent, Stage};
use crate::screen::input::{Action, Direction};
use crate::screen::review::Review;
use crate::screen::scene::LevelChoice;
use crate::screen::square_picker::SquarePicker;
use crate::wording;

/// The strongest levels that a newcomer can beat.
const USUAL_LEVEL: ByVariant<AnyLevel> =
    ByVariant { classic: AnyLevel::Careful, ultimate: AnyLevel::Easy };

/// A letter that follows another character within this time is part of a word, and no command.
const WORD_GAP: Duration = Duration::from_millis(700);

pub struct PlayScreen {
    pub(super) address: Address,
    pub(super) house: LevelChoice,
    pub(super) picker: SquarePicker,
    pub(super) confirmation: Option<Confirmation>,
    /// Of the last game, once it is over.
    pub(super) review: Review,
    pub(super) score: Score,
    /// It stays until the next key or turn.
    pub(super) alert: Option<String>,
    /// An entrant has asked to see the standings in place of the last game.
    pub(super) wants_standings: bool,
    /// The rules stand in the place of the status, until the next key.
    pub(super) wants_rules: bool,
    /// Until one has been played, the rules are shown beside the board.
    pub(super) has_played_ultimate: bool,
    last_result: Option<(AnyMoves, Ending)>,
    /// When the latest action in a game came, if that was a character which is no command.
    last_typed: Option<Instant>,
}

/// What is asked before a game is thrown away.
#[derive(Clone, Copy)]
pub(super) enum Confirmation {
    Resign,
    Quit,
}

impl PlayScreen {
    pub fn new(address: Address, variant: Variant, level: Option<AnyLevel>) -> Self {
        Self {
            address,
            house: LevelChoice {
                levels: AnyLevel::of(variant),
                chosen: level.unwrap_or(USUAL_LEVEL[variant]),
            },
            picker: SquarePicker::at_centre(variant),
            confirmation: None,
            review: Review::new(AnyMoves::none(variant)),
            score: Score::default(),
            alert: None,
            wants_standings: false,
            wants_rules: false,
            has_played_ultimate: false,
            last_result: None,
            last_typed: None,
        }
    }

    /// The result of the latest game, unless that has none.
    pub fn last_result(&self) -> Option<(AnyMoves, Ending)> {
        self.last_result
    }

    pub fn on_event(&mut self, event: SessionEvent) {
        match event {
            SessionEvent::Started { opponent, board, is_resumed, .. } => {
                self.alert = None;
                if !is_resumed {
                    self.picker = SquarePicker::at_centre(board.variant());
                    self.confirmation = None;
                    self.wants_standings = false;
                    self.score.meet(opponent.name);
                    self.last_result = None;
                }
            }
            SessionEvent::Ended { result, .. } => {
                self.alert = None;
                self.review = Review::new(result.moves);
                self.wants_rules = false;
                self.has_played_ultimate |= result.moves.variant() == Variant::Ultimate;
                self.score.count(&result);
                self.last_result = Some((result.moves, result.ending));
            }
            SessionEvent::YourTurn(open) => {
                self.alert = None;
                self.picker.on_turn(open.turn.board);
            }
            SessionEvent::Reconnecting { .. } => self.alert = None,
            SessionEvent::OpponentRenamed { old, new } => {
                self.alert = Some(wording::renamed(&old, &new));
                self.score.rename_opponent(new);
            }
            SessionEvent::Warning(warning) => self.alert = Some(escape(&warning)),
            // The scene reads all else from the session.
            _ => {}
        }
    }

    /// It breaks when the person wants to quit.
    pub fn on_action(
        &mut self,
        action: Action,
        session: &mut Session,
        now: Instant,
    ) -> ControlFlow<()> {
        if action == Action::Interrupt {
            return ControlFlow::Break(());
        }
        if !matches!(action, Action::Point(_)) {
            self.alert = None;
            self.wants_rules = false;
        }
        match (session.stage(), action) {
            (Stage::Playing(seat), _) => {
                let (game, variant) = (seat.game.id, seat.game.board.variant());
                return self.on_action_in_game(action, game, variant, seat.open_turn, session, now);
            }
            (_, Action::Type('q')) => return ControlFlow::Break(()),
            (_, Action::Type('s')) if session.is_entrant() => {
                self.wants_standings = !self.wants_standings;
            }
            (_, Action::Type('n')) if session.is_entrant() => {}
            (_, Action::Type('p')) => session.accept_earlier_request(),
            (Stage::Seeking { is_waiting: true }, Action::Enter) => {
                session.seek_house(self.house.chosen);
            }
            // A watched game hides the levels.
            (Stage::Seeking { .. }, Action::Arrow(direction))
                if session.watched_game().is_none() =>
            {
                self.choose_level(direction);
            }
            (Stage::Over(..) | Stage::Abandoned(..), Action::Type('n')) => {
                self.score = Score::default();
                session.seek_anyone();
            }
            (Stage::Over(..), Action::Type('r')) => {
                self.review.close();
                session.ask_for_rematch();
            }
            (Stage::Over(..), _) => self.review.on_action(action),
            (Stage::Seeking { .. } | Stage::Abandoned(..), _) => {}
        }
        ControlFlow::Continue(())
    }

    fn on_action_in_game(
        &mut self,
        action: Action,
        game: GameId,
        variant: Variant,
        open_turn: Option<OpenTurn>,
        session: &mut Session,
        now: Instant,
    ) -> ControlFlow<()> {
        // A chat message that is typed into the wrong window must not give the game up.
        let is_in_a_word = self.last_typed.take().is_some_and(|typed| now - typed < WORD_GAP);
        match (self.confirmation, action) {
            (Some(Confirmation::Quit), Action::Type('y')) => return ControlFlow::Break(()),
            (Some(Confirmation::Resign), Action::Type('y')) => {
                self.confirmation = None;
                session.resign(game);
            }
            (Some(_), Action::Point(_)) => {}
            (Some(_), _) => {
                self.confirmation = None;
                self.last_typed = matches!(action, Action::Type(c) if c != 'n').then_some(now);
            }
            (None, _) if keys::GIVE_UP[variant].action == Some(action) && !is_in_a_word => {
                self.confirmation = Some(Confirmation::Resign);
            }
            (None, Action::Type('q')) if !is_in_a_word => {
                self.confirmation = Some(Confirmation::Quit);
            }
            (None, _) if keys::RULES.action == Some(action) && variant == Variant::Ultimate => {
                self.wants_rules = true;
            }
            (None, Action::Paste(named)) if named[variant].is_none() => {
                self.alert = Some("What was pasted is no square.".into());
            }
            (None, _) => {
                self.last_typed = matches!(action, Action::Type(_)).then_some(now);
                if let Some(picked) = self.picker.on_action(action) {
                    match check_move(picked, open_turn) {
                        Ok((turn, square)) => session.play(&turn, square, now),
                        Err(why) => self.alert = Some(why),
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn choose_level(&mut self, direction: Direction) {
        let LevelChoice { levels, chosen } = self.house;
        let at = levels.iter().position(|&level| level == chosen).unwrap_or(0);
        let next = match direction {
            Direction::Left if at > 0 => levels.get(at - 1),
            Direction::Right => levels.get(at + 1),
            _ => None,
        };
        if let Some(&level) = next {
            self.house.chosen = level;
        }
    }
}

/// The error says why the move cannot be made.
fn check_move(
    picked: Result<AnySquare, NotASquare>,
    open_turn: Option<OpenTurn>,
) -> Result<(OpenTurn, AnySquare), String> {
    let square = picked.map_err(|why| format!("{why}."))?;
    let open = open_turn.ok_or("It is not your turn yet.")?;
    open.turn.board.play(square).map_err(|why| format!("{why}."))?;
    Ok((open, square))
}
