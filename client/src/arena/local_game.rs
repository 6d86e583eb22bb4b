//! One local game, under the same referee as a network game.

use std::mem;
use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyMoves, AnySquare, ByMark, Ending, Referee, Terms, Turn};
use ttt_protocol::wire::{GameId, Kind, Reason};

use crate::player::{Answer, ComputerError, Fault, GameEnd, Player, Question, Spelling};

/// A game between two running players, played a move at a time.
pub struct LocalGame<'a> {
    id: GameId,
    players: ByMark<&'a Player>,
    referee: Referee,
    /// Moved on only by the time that players report, so that start-up and pauses are free.
    clock: Instant,
    /// What each side gets on top of its time, until it has made its first move.
    start_up_time: ByMark<Duration>,
    last_answer: Option<Answer>,
}

/// A finished game of a play-off or a comparison.
pub struct PlayedGame {
    pub id: GameId,
    /// Places in the list of entrants.
    pub sides: ByMark<usize>,
    pub moves: AnyMoves,
    pub ending: Ending,
    /// What the loser did, if it forfeited.
    pub offence: Option<String>,
}

/// Plays two games from `opening`, with the sides swapped, and gives each to `record` as it ends.
/// If a player takes no openings, they begin on the empty board.
pub(super) async fn play_both_sides(
    [one, other]: [(usize, &Player); 2],
    first_game: GameId,
    opening: AnyMoves,
    move_time: Option<Duration>,
    mut record: impl FnMut(PlayedGame),
) -> Result<(), ComputerError> {
    let is_refused = [one, other].iter().any(|(_, player)| player.info().refuses_openings);
    let opening = if is_refused { AnyMoves::none(opening.variant()) } else { opening };
    let seatings = [ByMark { x: one, o: other }, ByMark { x: other, o: one }];
    for (id, seating) in (first_game.0..).map(GameId).zip(seatings) {
        let players = seating.map(|(_, player)| player);
        let mut game = LocalGame::begin(id, players, opening, move_time).await?;
        let ending = game.play_to_the_end().await;
        let sides = seating.map(|(place, _)| place);
        record(PlayedGame { id, sides, moves: game.moves(), ending, offence: game.offence() });
    }
    Ok(())
}

impl<'a> LocalGame<'a> {
    /// Begins a game after `opening`. A bot has one try, and `move_time` or else its usual time. A
    /// person has no clock.
    pub async fn begin(
        id: GameId,
        players: ByMark<&'a Player>,
        opening: AnyMoves,
        move_time: Option<Duration>,
    ) -> Result<Self, ComputerError> {
        let move_time = players
            .map(|player| (player.kind() == Kind::Bot).then(|| player.info().move_time(move_time)));
        let mut referee = Referee::new(opening, Terms { move_time, tries: 1 });
        let clock = Instant::now();
        referee.start(clock);
        for player in players {
            player.get_ready_if_it_starts().await?;
            player.begin_game(id).await;
        }
        let start_up_time = players.map(|player| player.info().start_up_time);
        Ok(Self { id, players, referee, clock, start_up_time, last_answer: None })
    }

    /// Asks for one move and judges it. Returns the result once there is one.
    pub async fn step(&mut self) -> Option<Ending> {
        if let Some(turn) = self.referee.turn(self.clock) {
            self.play_turn(turn).await;
        }
        self.referee.ending()
    }

    pub async fn play_to_the_end(&mut self) -> Ending {
        loop {
            if let Some(ending) = self.step().await {
                return ending;
            }
        }
    }

    pub fn moves(&self) -> AnyMoves {
        self.referee.moves()
    }

    /// What the player of the last move has printed beside it.
    pub fn last_output(&self) -> &str {
        self.last_answer.as_ref().map_or("", |answer| answer.output.trim_end())
    }

    /// Whether a person ended the game, and wants no more.
    pub fn was_quit(&self) -> bool {
        self.last_answer.as_ref().is_some_and(|answer| answer.choice == Err(Fault::Quit))
    }

    /// What a bot did to forfeit the game, if one did.
    pub fn offence(&self) -> Option<String> {
        let answer = self.last_answer.as_ref()?;
        match (&answer.choice, self.referee.ending()?.reason) {
            (Ok(square), Reason::IllegalMove) => {
                Some(illegal_answer(self.moves().board(), *square, answer.spelling))
            }
            (Ok(_) | Err(Fault::Resigned | Fault::Quit), _) => None,
            (Err(fault), _) => Some(fault.to_string()),
        }
    }

    async fn play_turn(&mut self, mut turn: Turn) {
        let start_up_time = mem::take(&mut self.start_up_time[turn.me]);
        turn.time = turn.time.map(|time| time + start_up_time);
        let answer = self.players[turn.me].ask(Question::in_game(self.id, turn)).await;
        self.clock += answer.took.saturating_sub(start_up_time);
        match &answer.choice {
            Ok(square) => {
                self.referee.expire(self.clock);
                // With one try, a refusal ends the game, and the ending tells of it.
                self.referee.play(turn.me, Ok(*square), None, self.clock).ok();
            }
            Err(fault) => self.referee.forfeit(turn.me, reason(fault)),
        }
        self.last_answer = Some(answer);

        if let Some(ending) = self.referee.ending() {
            for me in Mark::ALL {
                let end = GameEnd { me, moves: self.moves(), ending, score: None };
                self.players[me].end_game(self.id, Some(end)).await;
            }
        }
    }
}

fn illegal_answer(board: AnyBoard, square: AnySquare, spelling: Spelling) -> String {
    let answered = spelling.write(square);
    match (board, board.play(square)) {
        (AnyBoard::Ultimate(_), Err(why)) => format!("it answered {answered}, but {why}"),
        _ => format!("it answered {answered}, which is taken"),
    }
}

fn reason(fault: &Fault) -> Reason {
    match fault {
        Fault::NotASquare(_) => Reason::IllegalMove,
        Fault::Crashed(_) | Fault::OutOfMemory(_) | Fault::Lacks(_) => Reason::Crashed,
        Fault::TimedOut(_) => Reason::Timeout,
        Fault::Declined(_) | Fault::Resigned | Fault::Quit => Reason::Resigned,
    }
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Moves;

    use super::*;
    use crate::player::recording;

    #[tokio::test]
    async fn both_players_hear_of_the_beginning_and_of_the_end() {
        let (x, heard_by_x) = recording::player();
        let (o, heard_by_o) = recording::player();
        let opening = ["A1", "B1", "A2", "B2"].map(|name| name.parse().unwrap());
        let opening = Moves::replay(opening).unwrap().into();

        let players = ByMark { x: &x, o: &o };
        let mut game = LocalGame::begin(GameId(7), players, opening, None).await.unwrap();
        game.play_to_the_end().await;
        tokio::join!(x.finish(), o.finish());

        let end = "end 7: X wins with three in a row, A1 B1 A2 B2 A3";
        assert_eq!(heard_by_x.try_iter().collect::<Vec<_>>(), ["begin 7", "turn 7", end]);
        assert_eq!(heard_by_o.try_iter().collect::<Vec<_>>(), ["begin 7", end]);
    }
}
