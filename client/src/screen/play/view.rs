//! What a player sees, and in which words.

use std::time::Instant;

use ttt_protocol::internal::{AnyBoard, AnySquare};
use ttt_protocol::wire::Variant;

use super::state::{Confirmation, PlayScreen};
use super::{keys, tournament};
use crate::escape::escape;
use crate::online::{HeldSeat, Rematch, Session, Stage};
use crate::screen::game_view;
use crate::screen::scene::{Body, GameView, KeyHint, Scene, StatusText, Tone};
use crate::{ultimate_words, wording};

impl PlayScreen {
    pub fn scene(&self, session: &Session, now: Instant) -> Scene {
        Scene {
            place: self.place(session),
            status: self.status(session),
            body: self.body(session, now),
            keys: self.keys(session),
        }
    }

    /// When the scene will change, though nothing has happened.
    pub fn next_change(session: &Session, now: Instant) -> Option<Instant> {
        match session.stage() {
            Stage::Playing(seat) => game_view::next_tick(&seat.game, now),
            _ => game_view::next_tick(session.watched_game()?, now),
        }
    }

    fn place(&self, session: &Session) -> Vec<String> {
        let (variant, game) = match session.stage() {
            Stage::Seeking { .. } => {
                let watched = session.watched_game();
                (session.variant(), watched.map(|game| format!("watching game {}", game.id)))
            }
            Stage::Playing(seat) | Stage::Over(seat, _) | Stage::Abandoned(seat, _) => {
                (seat.game.board.variant(), Some(format!("game {}", seat.game.id)))
            }
        };
        let variant = wording::unusual_game(variant).map(String::from);
        let room = session.room().map(|room| format!("room {}", escape(room)));
        [variant, game, room, tournament::place(session), Some(self.address.to_string())]
            .into_iter()
            .flatten()
            .collect()
    }

    fn status(&self, session: &Session) -> StatusText {
        // A question and a finished game need no server.
        let needs_server = match session.stage() {
            Stage::Seeking { .. } => true,
            Stage::Playing(_) => self.confirmation.is_none(),
            Stage::Over(_, rematch) => rematch.awaits_answer() || session.is_entrant(),
            Stage::Abandoned(..) => false,
        };
        if needs_server && !session.is_connected() {
            return StatusText::reconnecting();
        }
        let mut status = match session.stage() {
            _ if self.shows_standings(session) => tournament::status(session),
            Stage::Seeking { .. } => Self::status_while_waiting(session),
            Stage::Playing(seat) => self.status_in_game(seat, session.is_entrant()),
            Stage::Over(seat, rematch) => {
                let mut status = self.status_after_game(seat, rematch);
                if session.is_entrant() {
                    status.prompt = tournament::outlook(session);
                }
                status
            }
            Stage::Abandoned(_, why) => {
                StatusText::new(Tone::Warning, "No longer your seat", escape(why))
            }
        };
        if let Some(request) = session.earlier_request() {
            let wish = wording::wish_for_rematch(&request.name, request.variant, session.variant());
            match session.stage() {
                Stage::Playing(_) => status.prompt = format!("{wish}."),
                // The opponent who is on the screen comes first.
                Stage::Over(_, Rematch::TheyAsked) => {}
                _ => status.prompt = format!("{wish}! Press p."),
            }
        }
        status.alert.clone_from(&self.alert);
        status
    }

    fn shows_standings(&self, session: &Session) -> bool {
        match session.stage() {
            Stage::Seeking { .. } => session.is_entrant(),
            Stage::Playing(_) => false,
            Stage::Over(..) | Stage::Abandoned(..) => self.wants_standings,
        }
    }

    fn status_in_game(&self, seat: &HeldSeat, is_entrant: bool) -> StatusText {
        if let Some(confirmation) = self.confirmation {
            let headline = match confirmation {
                Confirmation::Resign => "Give up this game?",
                Confirmation::Quit if is_entrant => "Quit, while the clock runs?",
                Confirmation::Quit => "Give up and quit?",
            };
            return StatusText::new(Tone::Warning, headline, "Press y for yes, or n to play on.");
        }
        let opponent = seat.me.other();
        let mut status = if seat.open_turn.is_some() {
            StatusText::new(Tone::Side(seat.me), "Your move", how_to_move(seat.game.board))
        } else if seat.game.side_to_move() == Some(opponent) {
            StatusText::new(Tone::Waiting, "Their move", game_view::thinking(&seat.game, opponent))
        } else {
            // The invitation is on its way, or a restarted server waits for the opponent.
            StatusText::new(Tone::Waiting, "One moment…", "")
        };
        if self.wants_rules {
            status.detail = ultimate_words::RULES.into();
            return status;
        }
        if !self.picker.typed.is_empty() {
            status.detail = format!("› {}_", escape(&self.picker.typed).to_uppercase());
        } else if seat.opponent_is_away() {
            let name = game_view::name(&seat.game, opponent);
            status.detail = format!("{name} has lost the connection, and may come back.");
        }
        if let Some(destination) = self.destination(seat) {
            status.detail = format!("{}\n{destination}", status.detail);
        }
        status
    }

    /// Where the square that Enter plays would send the opponent.
    fn destination(&self, seat: &HeldSeat) -> Option<String> {
        match (seat.open_turn?.turn.board, self.picker.cursor()) {
            (AnyBoard::Ultimate(moves), AnySquare::Ultimate(square)) => {
                ultimate_words::destination(moves.board(), square)
            }
            _ => None,
        }
    }

    fn status_after_game(&self, seat: &HeldSeat, rematch: Rematch) -> StatusText {
        let mut status =
            self.review.status().unwrap_or_else(|| game_view::result(&seat.game, Some(seat.me)));
        let prompt = match rematch {
            Rematch::TheyAsked => "Rematch offered! Press r.",
            _ if self.review.is_open() => "",
            Rematch::Possible => "Another game? Press r.",
            Rematch::WeAsked => "You have asked for a rematch…",
            Rematch::Standing => "They have left. Your offer of a rematch stands…",
            Rematch::Off => "No rematch: they left, or the offer ran out.",
        };
        status.prompt = prompt.into();
        status
    }

    fn body(&self, session: &Session, now: Instant) -> Body {
        let view = match session.stage() {
            _ if self.shows_standings(session) => return tournament::standings(session),
            Stage::Seeking { is_waiting } => {
                return self.body_while_waiting(session, is_waiting, now);
            }
            Stage::Playing(seat) => {
                let mut view = self.game_view(seat, now);
                view.grid.cursor = seat.open_turn.map(|_| self.picker.cursor());
                let is_ultimate = seat.game.board.variant() == Variant::Ultimate;
                if is_ultimate && !self.has_played_ultimate && !self.wants_rules {
                    view.footnote = ultimate_words::RULES;
                }
                view
            }
            Stage::Over(seat, _) => {
                let mut view = self.game_view(seat, now);
                self.review.show_in(&mut view);
                view
            }
            Stage::Abandoned(seat, _) => {
                let mut view = self.game_view(seat, now);
                view.grid.is_final = true;
                view.upper_card.to_move = false;
                view.lower_card.to_move = false;
                view
            }
        };
        Body::Game(Box::new(view))
    }

    /// The player's own card is the lower one.
    fn game_view(&self, seat: &HeldSeat, now: Instant) -> GameView {
        let mut view = game_view::view(&seat.game, seat.me, now);
        view.lower_card.role = Some("you");
        if !seat.knows_own_rating {
            view.lower_card.rating.clear();
        }
        if seat.game.score.is_none() && self.score.has_begun() {
            view.lower_card.score = Some(self.score.mine);
            view.upper_card.score = Some(self.score.theirs);
        }
        view
    }

    fn keys(&self, session: &Session) -> Vec<KeyHint> {
        let next = if session.is_entrant() {
            KeyHint::letter("s", "standings")
        } else if session.room().is_some() {
            KeyHint::letter("n", "wait in room")
        } else {
            KeyHint::letter("n", "new opponent")
        };
        let mut keys = match session.stage() {
            Stage::Seeking { is_waiting } => Self::keys_while_waiting(session, is_waiting),
            Stage::Playing(seat) => return self.keys_in_game(seat, session.is_entrant()),
            _ if self.wants_standings => vec![KeyHint::letter("s", "last game")],
            Stage::Over(_, rematch) => self.keys_after_game(rematch, next),
            Stage::Abandoned(..) => vec![next],
        };
        if session.earlier_request().is_some() {
            keys.push(KeyHint::letter("p", "play them"));
        }
        keys.push(KeyHint::QUIT);
        keys
    }

    fn keys_in_game(&self, seat: &HeldSeat, is_entrant: bool) -> Vec<KeyHint> {
        if let Some(confirmation) = self.confirmation {
            let only_quits = is_entrant && matches!(confirmation, Confirmation::Quit);
            let yes = KeyHint::letter("y", if only_quits { "quit" } else { "give up" });
            return vec![yes, KeyHint::letter("n", "play on")];
        }
        keys::in_game(seat.game.board.variant())
    }

    fn keys_after_game(&self, rematch: Rematch, next: KeyHint) -> Vec<KeyHint> {
        let onward = match rematch {
            Rematch::Possible => vec![KeyHint::letter("r", "rematch"), next],
            Rematch::TheyAsked => vec![KeyHint::letter("r", "accept rematch"), next],
            Rematch::WeAsked | Rematch::Standing | Rematch::Off => vec![next],
        };
        if self.review.is_open() {
            [self.review.keys(), onward].concat()
        } else {
            [onward, self.review.keys()].concat()
        }
    }
}

fn how_to_move(board: AnyBoard) -> String {
    match board {
        AnyBoard::Classic(_) => "Type a square, pick one with the arrows, or click.".into(),
        AnyBoard::Ultimate(moves) => {
            format!("Play {}.", ultimate_words::where_to_play(moves.board()))
        }
    }
}
