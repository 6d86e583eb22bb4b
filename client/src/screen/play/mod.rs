//! The state of a player's screen: what each event and each action makes of it.

mod seat;
mod view;

use std::sync::Arc;

use tokio::time::Instant;
use ttt_protocol::internal::ByMark;
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{GameId, GameOver, Invitation, Kind, Profile, Seek, ServerMessage, Start};
use ttt_protocol::{Mark, Square};

use self::seat::{Rematch, Seat, Stage};
use super::game::Game;
use super::input::{Action, Direction};
use crate::escape::escape;
use crate::online::{Address, Event};

/// What the link is to do.
#[derive(Debug, PartialEq)]
pub enum Command {
    Seek(Seek),
    /// Only those who watch a game are told their own rating, its moves and the opponent's clock.
    Watch(GameId),
    Move(Invitation, Square),
    Resign(GameId),
    Rematch(GameId),
    Quit,
}

pub struct Play {
    name: Arc<str>,
    address: Address,
    /// For anyone in the room: it names no house bot.
    seek: Seek,
    level: Level,
    /// Whether the server has said that nobody fits the seek yet.
    is_waiting: bool,
    is_offline: bool,
    seat: Option<Seat>,
    last_result: Option<GameOver>,
    /// It stays until the next key or turn.
    alert: Option<String>,
}

impl Play {
    pub fn new(name: Arc<str>, address: Address, mut seek: Seek) -> Self {
        // The strongest level that can be beaten.
        let level = seek.house.take().unwrap_or(Level::Careful);
        let (is_waiting, is_offline) = (false, false);
        let (seat, last_result, alert) = (None, None, None);
        Self { name, address, seek, level, is_waiting, is_offline, seat, last_result, alert }
    }

    /// The result of the latest game, unless that has none.
    pub fn result(&self) -> Option<GameOver> {
        self.last_result
    }

    /// When the scene will change, though nothing has happened.
    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        self.seat.as_ref()?.game.next_tick(now)
    }

    pub fn hear(&mut self, event: Event, now: Instant) -> Option<Command> {
        match event {
            Event::Reconnecting { .. } => {
                (self.is_offline, self.alert) = (true, None);
                let seat = self.seat.as_mut()?;
                seat.game.stop_clock();
                seat.running()?.invitation = None;
            }
            Event::Reconnected => self.is_offline = false,
            Event::Ended { result, rematch, .. } => return self.end(result, rematch),
            Event::Abandoned { game, why } => {
                let seat = self.seat_in(game).filter(|seat| seat.game.result.is_none())?;
                seat.game.stop_clock();
                seat.stage = Stage::Abandoned(escape(&why));
            }
            Event::Message(message) => return self.hear_message(message, now),
        }
        None
    }

    pub fn act(&mut self, action: Action) -> Option<Command> {
        if action == Action::Interrupt {
            return Some(Command::Quit);
        }
        if !matches!(action, Action::Point(_)) {
            self.alert = None;
        }
        let Some(seat) = &mut self.seat else { return self.act_in_lobby(action) };
        match (&mut seat.stage, action) {
            (Stage::Running(running), _) => {
                let acted = running.act(action, &mut seat.game);
                acted.map_err(|why| self.alert = Some(why)).ok().flatten()
            }
            (_, Action::Type('q')) => Some(Command::Quit),
            (_, Action::Type('n')) => {
                (self.seat, self.is_waiting) = (None, false);
                Some(Command::Seek(self.seek.clone()))
            }
            (Stage::Over(review, rematch), Action::Type('r')) => {
                review.act(Action::Escape);
                let asked = match *rematch {
                    Rematch::Open | Rematch::Offered => Command::Rematch(seat.game.id),
                    Rematch::House(level) => seek_house(level, Some(seat.me.other())),
                    Rematch::Asked | Rematch::Gone => return None,
                };
                *rematch = Rematch::Asked;
                Some(asked)
            }
            (Stage::Over(review, _), _) => {
                review.act(action);
                None
            }
            (Stage::Abandoned(_), _) => None,
        }
    }

    fn act_in_lobby(&mut self, action: Action) -> Option<Command> {
        let at = Level::ALL.iter().position(|&level| level == self.level)?;
        match action {
            Action::Type('q') => return Some(Command::Quit),
            Action::Enter if self.is_waiting => return Some(seek_house(self.level, self.seek.me)),
            Action::Arrow(Direction::Left) => self.level = *Level::ALL.get(at.checked_sub(1)?)?,
            Action::Arrow(Direction::Right) => self.level = *Level::ALL.get(at + 1)?,
            _ => {}
        }
        None
    }

    fn hear_message(&mut self, message: ServerMessage, now: Instant) -> Option<Command> {
        match message {
            ServerMessage::Waiting => self.is_waiting = true,
            ServerMessage::Start(start) => return Some(self.start(start, now)),
            ServerMessage::Invitation(invitation) => {
                let seat = self.seat_in(invitation.game)?;
                seat.running()?.invitation = Some(invitation);
                seat.game.stand(invitation.board, Some(invitation.time_ms), now);
                self.alert = None;
            }
            ServerMessage::Position(position) => {
                let seat = self.seat_in(position.game)?;
                if !matches!(seat.stage, Stage::Abandoned(_)) {
                    seat.game.see(&position, now);
                }
            }
            ServerMessage::Opponent { game, status, .. } => {
                return self.seat_in(game)?.hear_of_opponent(status);
            }
            // Whatever concerns a game that is over has crossed its result, and is harmless.
            ServerMessage::Error(problem)
                if problem.game.is_none() || problem.game != self.last_result.map(|r| r.game) =>
            {
                self.alert = Some(escape(&problem.message));
            }
            _ => {}
        }
        None
    }

    fn start(&mut self, Start { game, me, opponent, board, .. }: Start, now: Instant) -> Command {
        (self.last_result, self.alert) = (None, None);
        if let Some(resumed) = self.seat_in(game)
            && let Stage::Running(running) = &mut resumed.stage
        {
            running.opponent_is_away = false;
            // A move that was lost with the connection is taken back.
            resumed.game.stand(board, None, now);
            return Command::Watch(game);
        }

        let before = self.seat.take().filter(|seat| seat.opponent().name == opponent.name);
        let unknown = || Profile::new(self.name.clone(), Kind::Human, None);
        let own = before.as_ref().map_or_else(unknown, |seat| seat.game.players[seat.me].clone());
        let players = ByMark::seen_from(me, own, opponent);
        let score = before.map(|seat| seat.score).unwrap_or_default();
        self.seat = Some(Seat::new(Game::new(game, players, board), me, score));
        Command::Watch(game)
    }

    fn end(&mut self, result: GameOver, can_rematch: bool) -> Option<Command> {
        // Watching the finished game brings the new ratings, and its result a second time.
        let seat = self.seat_in(result.game).filter(|seat| seat.game.result.is_none())?;
        seat.end(result, can_rematch);
        (self.last_result, self.alert) = (Some(result), None);
        Some(Command::Watch(result.game))
    }

    fn seat_in(&mut self, game: GameId) -> Option<&mut Seat> {
        self.seat.as_mut().filter(|seat| seat.game.id == game)
    }
}

fn seek_house(level: Level, side: Option<Mark>) -> Command {
    let mut seek = Seek::default();
    (seek.house, seek.me) = (Some(level), side);
    Command::Seek(seek)
}
