//! What a player sees, and in which words.

use tokio::time::Instant;

use super::Play;
use super::seat::{Question, Rematch, Running, Score, Seat, Stage};
use crate::escape::escape;
use crate::screen::input::Action;
use crate::screen::review::Review;
use crate::screen::scene::{Body, Key, Lobby, Scene, Status, Table, Tone};

impl Play {
    pub fn scene(&self, now: Instant) -> Scene {
        let (mut status, body, keys) = match &self.seat {
            Some(seat) => {
                let next = if self.seek.room.is_some() { "wait in room" } else { "new opponent" };
                let keys = seat.keys(Key::letter("n", next));
                (seat.status(), Body::Table(Box::new(seat.table(now))), keys)
            }
            None => self.lobby(),
        };
        status.alert.clone_from(&self.alert);
        // A question and a finished game need no server.
        let needs_server = self.seat.as_ref().is_none_or(|seat| match &seat.stage {
            Stage::Running(running) => running.question.is_none(),
            Stage::Over(_, rematch) => *rematch == Rematch::Asked,
            Stage::Abandoned(_) => false,
        });
        if self.is_offline && needs_server {
            status = Status::reconnecting();
        }
        let place = [
            self.seat.as_ref().map(|seat| format!("game {}", seat.game.id)),
            self.seek.room.as_ref().map(|room| format!("room {}", escape(room))),
            Some(self.address.to_string()),
        ];
        Scene { place: place.into_iter().flatten().collect(), status, body, keys }
    }

    fn lobby(&self) -> (Status, Body, Vec<Key>) {
        let who = format!("You play as {}.", escape(&self.name));
        let status = Status::new(Tone::Calm, "Waiting for an opponent…", who);
        if !self.is_waiting {
            return (status, Body::Lobby(Lobby::default()), vec![Key::QUIT]);
        }
        let (address, room) = (&self.address, self.seek.room.as_deref());
        let lobby = Lobby {
            house: Some(self.level),
            heading: "Or bring a friend",
            ways: vec![
                ("in a browser", address.page(room)),
                ("in a terminal", address.command("--human", room)),
                ("with a bot", address.command("--bot", room)),
            ],
            footnote: if address.is_local() {
                "Friends on other machines need this one's name or address, and a server that \
                 was started with --listen 0.0.0.0:PORT."
            } else {
                ""
            },
        };
        let keys = vec![Key::hint("←→", "level"), Key::hint("Enter", "play the house"), Key::QUIT];
        (status, Body::Lobby(lobby), keys)
    }
}

impl Seat {
    fn table(&self, now: Instant) -> Table {
        let mut table = self.game.table(self.me, now);
        let [theirs, mine] = &mut table.cards;
        mine.role = Some("you");
        if self.score != Score::default() {
            (mine.score, theirs.score) = (Some(self.score.mine), Some(self.score.theirs));
        }
        match &self.stage {
            Stage::Running(running) => {
                theirs.role = running.opponent_is_away.then_some("away").or(theirs.role);
                table.grid.cursor = running.invitation.map(|_| running.aim.cursor);
            }
            Stage::Over(review, _) => review.mark(&mut table),
            Stage::Abandoned(_) => (mine.to_move, theirs.to_move) = (false, false),
        }
        table
    }

    fn status(&self) -> Status {
        match &self.stage {
            Stage::Running(running) => self.status_in_play(running),
            Stage::Over(review, rematch) => self.status_after(review, *rematch),
            Stage::Abandoned(why) => Status::new(Tone::Warning, "No longer your seat", why),
        }
    }

    fn status_in_play(&self, running: &Running) -> Status {
        let (typed, opponent) = (escape(&running.aim.typed).to_uppercase(), self.me.other());
        let (tone, headline, mut detail) = match (running.question, running.invitation) {
            (Some(question), _) => {
                let headline = match question {
                    Question::Resign => "Give up this game?",
                    Question::Quit => "Give up and quit?",
                };
                return Status::new(Tone::Warning, headline, "Press y for yes, or n to play on.");
            }
            (None, Some(_)) => {
                let how = "Type a square, pick one with the arrows, or click.";
                (Tone::Side(self.me), "Your move", how.into())
            }
            // The invitation is on its way, or a restarted server waits for the opponent.
            (None, None) if self.game.turn() != Some(opponent) => {
                (Tone::Quiet, "One moment…", String::new())
            }
            (None, None) => (Tone::Quiet, "Their move", self.game.thinking(opponent)),
        };
        if !typed.is_empty() {
            detail = format!("› {typed}_");
        } else if running.opponent_is_away {
            detail =
                format!("{} has lost the connection, and may come back.", self.game.name(opponent));
        }
        Status::new(tone, headline, detail)
    }

    fn status_after(&self, review: &Review, rematch: Rematch) -> Status {
        let status = review.status().or_else(|| self.game.verdict(Some(self.me)));
        let mut status = status.unwrap_or_else(|| Status::new(Tone::Calm, "Game over", ""));
        status.prompt = match rematch {
            Rematch::Offered => "Rematch offered! Press r.",
            _ if review.is_open() => "",
            Rematch::Open | Rematch::House(_) => "Another game? Press r.",
            Rematch::Asked => "You have asked for a rematch…",
            Rematch::Gone => "No rematch: they left, or the offer ran out.",
        };
        status
    }

    fn keys(&self, next: Key) -> Vec<Key> {
        match &self.stage {
            Stage::Running(Running { question: Some(_), .. }) => {
                vec![Key::letter("y", "give up"), Key::letter("n", "play on")]
            }
            Stage::Running(_) => vec![
                Key::hint("A1…C3 ←↑↓→", "choose"),
                Key::button("Enter", "play", Action::Enter),
                Key::letter("g", "give up"),
                Key::QUIT,
            ],
            Stage::Over(review, rematch) => {
                let rematch = match rematch {
                    Rematch::Open | Rematch::House(_) => Some(Key::letter("r", "rematch")),
                    Rematch::Offered => Some(Key::letter("r", "accept rematch")),
                    Rematch::Asked | Rematch::Gone => None,
                };
                let onward = rematch.into_iter().chain([next]).collect();
                let (first, second) = if review.is_open() {
                    (review.keys(), onward)
                } else {
                    (onward, review.keys())
                };
                [first, second, vec![Key::QUIT]].concat()
            }
            Stage::Abandoned(_) => vec![next, Key::QUIT],
        }
    }
}
