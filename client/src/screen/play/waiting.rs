//! What a player sees until a game starts: the ways to come by one, or the game of those who have
//! the room.

use std::time::Instant;

use ttt_protocol::Mark;

use super::state::PlayScreen;
use crate::escape::escape;
use crate::online::{OnlineGame, Session, Ways};
use crate::screen::game_view;
use crate::screen::scene::{Body, KeyHint, LobbyView, StatusText, Tone};
use crate::wording;

impl PlayScreen {
    pub(super) fn status_while_waiting(session: &Session) -> StatusText {
        if let Some(game) = session.watched_game() {
            return status_while_watching(game);
        }
        let mut detail = format!("You play as {}.", escape(session.name()));
        let whom = session.accepted_request().or(session.sought_player());
        let headline = match whom {
            Some(name) => format!("Waiting for {}…", escape(name)),
            None => "Waiting for an opponent…".into(),
        };
        // A mistyped level is taken for a player's name.
        if session.accepted_request().is_none() && session.sought_player().is_some() {
            detail += " If you meant a level, choose it below.";
        }
        StatusText::new(Tone::Neutral, headline, detail)
    }

    pub(super) fn body_while_waiting(
        &self,
        session: &Session,
        is_waiting: bool,
        now: Instant,
    ) -> Body {
        match session.watched_game() {
            Some(game) => Body::Game(Box::new(game_view::view(game, Mark::X, now))),
            None if is_waiting => Body::Lobby(self.lobby(session)),
            None => Body::Lobby(LobbyView::default()),
        }
    }

    pub(super) fn keys_while_waiting(session: &Session, is_waiting: bool) -> Vec<KeyHint> {
        let house = KeyHint::label("Enter", "play the house");
        match session.watched_game() {
            Some(_) => vec![house],
            None if is_waiting => vec![KeyHint::label("←→", "level"), house],
            None => Vec::new(),
        }
    }

    fn lobby(&self, session: &Session) -> LobbyView {
        let Ways { page, person, bot } = Ways::to_meet(session, &self.address);
        let is_for_one = session.sought_player().is_some();
        LobbyView {
            house: Some(self.house),
            heading: if is_for_one { "Or tell them how to come" } else { "Or bring a friend" },
            ways: vec![("in a browser", page), ("in a terminal", person), ("with a bot", bot)],
            footnote: if self.address.is_local() { wording::ONLY_ON_THIS_MACHINE } else { "" },
        }
    }
}

fn status_while_watching(game: &OnlineGame) -> StatusText {
    // This comes first, so that long names cannot push it out of view.
    let promise = "Your game starts when a seat is free.";
    let mut status = StatusText::new(Tone::Neutral, "You are watching", promise);
    status.prompt = if let Some(ending) = game.ending {
        format!("Last game: {}.", wording::headline(ending, None, &game.players))
    } else {
        let [x, o] = Mark::ALL.map(|mark| game_view::name(game, mark));
        format!("{x} and {o} are playing.")
    };
    status
}
