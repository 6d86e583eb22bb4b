//! One's place in one game, from its start to the question of a rematch.

use ttt_protocol::internal::Name;
use ttt_protocol::strategy::Level;
use ttt_protocol::wire::{GameOver, Invitation, Profile, Reason, Status};
use ttt_protocol::{Mark, Square};

use super::Command;
use crate::screen::aim::Aim;
use crate::screen::game::Game;
use crate::screen::input::Action;
use crate::screen::review::Review;

pub struct Seat {
    pub game: Game,
    pub me: Mark,
    pub score: Score,
    pub stage: Stage,
}

/// The series against one opponent, in half points.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Score {
    pub mine: u32,
    pub theirs: u32,
}

pub enum Stage {
    Running(Running),
    Over(Review, Rematch),
    /// The game goes on without this client, for this reason.
    Abandoned(String),
}

pub struct Running {
    pub invitation: Option<Invitation>,
    pub aim: Aim,
    pub question: Option<Question>,
    pub opponent_is_away: bool,
}

/// What is asked before a game is thrown away.
#[derive(Clone, Copy)]
pub enum Question {
    Resign,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rematch {
    Open,
    Asked,
    Offered,
    Gone,
    /// The house is sought anew, so it never tires of waiting.
    House(Level),
}

impl Seat {
    pub fn new(game: Game, me: Mark, score: Score) -> Self {
        let aim = Aim::at_centre();
        let running = Running { invitation: None, aim, question: None, opponent_is_away: false };
        Self { game, me, score, stage: Stage::Running(running) }
    }

    pub fn end(&mut self, result: GameOver, can_rematch: bool) {
        let rematch = match self.house_level() {
            Some(level) => Rematch::House(level),
            None if can_rematch => Rematch::Open,
            None => Rematch::Gone,
        };
        self.game.end(result);
        self.score.count(&result, self.me);
        self.stage = Stage::Over(Review::new(result.moves), rematch);
    }

    pub fn opponent(&self) -> &Profile {
        &self.game.players[self.me.other()]
    }

    fn house_level(&self) -> Option<Level> {
        let name = Name::parse(&self.opponent().name).ok()?;
        Level::ALL.iter().copied().find(|&level| Name::house(level) == name)
    }

    pub fn running(&mut self) -> Option<&mut Running> {
        if let Stage::Running(running) = &mut self.stage { Some(running) } else { None }
    }

    pub fn hear_of_opponent(&mut self, status: Status) -> Option<Command> {
        match (&mut self.stage, status) {
            (Stage::Running(running), Status::Away) => running.opponent_is_away = true,
            (Stage::Running(running), Status::Back) => {
                running.opponent_is_away = false;
                // After a restart of the server, the clock begins anew just now.
                return Some(Command::Watch(self.game.id));
            }
            (Stage::Over(_, rematch @ Rematch::Open), Status::WantsRematch) => {
                *rematch = Rematch::Offered;
            }
            (Stage::Over(_, Rematch::House(_)), _) => {}
            (Stage::Over(_, rematch), Status::Left) => *rematch = Rematch::Gone,
            _ => {}
        }
        None
    }
}

impl Running {
    /// The error says why a move cannot be made.
    pub fn act(&mut self, action: Action, game: &mut Game) -> Result<Option<Command>, String> {
        match (self.question, action) {
            (Some(Question::Quit), Action::Type('y')) => return Ok(Some(Command::Quit)),
            (Some(Question::Resign), Action::Type('y')) => {
                (self.question, self.invitation) = (None, None);
                return Ok(Some(Command::Resign(game.id)));
            }
            (Some(_), Action::Point(_)) => {}
            (Some(_), _) => self.question = None,
            (None, Action::Type('g')) => self.question = Some(Question::Resign),
            (None, Action::Type('q')) => self.question = Some(Question::Quit),
            (None, _) => {
                let chosen = self.aim.act(action).transpose().map_err(|why| format!("{why}."))?;
                return chosen.map(|square| self.play(square, game)).transpose();
            }
        }
        Ok(None)
    }

    fn play(&mut self, square: Square, game: &mut Game) -> Result<Command, String> {
        let invitation = self.invitation.ok_or("It is not your turn yet.")?;
        game.anticipate(square, invitation.board.play(square).map_err(|why| format!("{why}."))?);
        self.invitation = None;
        Ok(Command::Move(invitation, square))
    }
}

impl Score {
    fn count(&mut self, result: &GameOver, me: Mark) {
        match result.winner {
            Some(winner) if winner == me => self.mine += 2,
            Some(_) => self.theirs += 2,
            None if result.reason == Reason::Aborted => {}
            None => (self.mine, self.theirs) = (self.mine + 1, self.theirs + 1),
        }
    }
}
