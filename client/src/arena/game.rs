//! One local game, under the same referee as a network game.

use std::time::{Duration, Instant};

use ttt_protocol::Moves;
use ttt_protocol::internal::{ByMark, Ending, Referee, Terms};
use ttt_protocol::wire::{GameId, Invitation, Kind, Reason};

use crate::player::{Answer, Fault, Player};

/// A game between two running players, played a move at a time.
pub struct Game<'a> {
    id: GameId,
    players: ByMark<&'a mut Player>,
    referee: Referee,
    /// Moved on only by the time that players report, so that start-up and pauses are free.
    clock: Instant,
    last_answer: Option<Answer>,
}

impl<'a> Game<'a> {
    /// A game that stands after `opening`. A bot has `move_time` and one try; a person no clock.
    pub fn new(
        id: GameId,
        players: ByMark<&'a mut Player>,
        opening: Moves,
        move_time: Duration,
    ) -> Self {
        let move_time =
            ByMark::from_fn(|mark| (players[mark].kind() == Kind::Bot).then_some(move_time));
        let mut referee = Referee::new(opening, Terms { move_time, tries: 1 });
        let clock = Instant::now();
        referee.start(clock);
        Self { id, players, referee, clock, last_answer: None }
    }

    /// Asks for one move and judges it. Returns the result once there is one.
    pub async fn step(&mut self) -> Option<Ending> {
        if let Some(turn) = self.referee.turn(self.clock)
            && let Some(invitation) =
                Invitation::new(self.id, turn.board, turn.time.unwrap_or(Duration::MAX))
        {
            let mark = invitation.me;
            let answer = self.players[mark].ask(invitation).await;
            self.clock += answer.took;
            match &answer.choice {
                Ok(square) => {
                    self.referee.expire(self.clock);
                    // With one try, a refusal ends the game, and the ending tells of it.
                    self.referee.play(mark, Ok(*square), None, self.clock).ok();
                }
                Err(fault) => self.referee.forfeit(mark, reason(fault)),
            }
            self.last_answer = Some(answer);
        }
        self.referee.ending()
    }

    pub fn moves(&self) -> Moves {
        self.referee.moves()
    }

    /// The latest answer. After a forfeit, it is the one that lost the game.
    pub fn last_answer(&self) -> Option<&Answer> {
        self.last_answer.as_ref()
    }

    /// What a bot did to forfeit the game, if one did.
    pub fn offence(&self) -> Option<String> {
        let answer = self.last_answer.as_ref()?;
        match (&answer.choice, self.referee.ending()?.reason) {
            (Ok(square), Reason::IllegalMove) => {
                Some(format!("it answered {}, which is taken", answer.spelling.write(*square)))
            }
            (Ok(_) | Err(Fault::Resigned | Fault::Quit), _) => None,
            (Err(fault), _) => Some(fault.to_string()),
        }
    }
}

fn reason(fault: &Fault) -> Reason {
    match fault {
        Fault::NotASquare(_) => Reason::IllegalMove,
        Fault::Crashed(_) => Reason::Crashed,
        Fault::TimedOut(_) => Reason::Timeout,
        Fault::Resigned | Fault::Quit => Reason::Resigned,
    }
}
