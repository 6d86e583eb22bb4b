//! From a move to the next invitation, or to the result.

use rustc_hash::FxHashMap;
use ttt_protocol::internal::{ByMark, Refusal};
use ttt_protocol::wire::{Code, GameId, GameOver, Move, Problem, Reason, ServerMessage};
use ttt_protocol::{Mark, NotASquare, Square};

use super::alarms::Alarm;
use super::table::{Occupant, Table};
use super::{ConnId, Handled, Manager, unknown_game};

impl Manager {
    pub(super) fn play(&mut self, conn: ConnId, played: Move) -> Handled {
        let Move { game, ply, .. } = played;
        let square = played.into_square();
        let (_, mark) = seat_of(&mut self.tables, conn, game)?;
        if let Err(refusal) = self.place(game, mark, square, ply) {
            let problem = |code| Problem::new(code, refusal.to_string()).about(game);
            match refusal {
                Refusal::Stale { .. } => return Err(problem(Code::Stale)),
                Refusal::NotYourTurn => return Err(problem(Code::NotYourTurn)),
                // A fresh invitation follows, or the loss.
                Refusal::NotASquare(_) | Refusal::Illegal(_) => {
                    self.out.refuse(conn, problem(Code::IllegalMove));
                }
            }
        }
        self.advance(game);
        Ok(())
    }

    pub(super) fn resign(&mut self, conn: ConnId, game: GameId) -> Handled {
        let (table, mark) = seat_of(&mut self.tables, conn, game)?;
        table.referee.forfeit(mark, Reason::Resigned);
        self.advance(game);
        Ok(())
    }

    pub(super) fn expire_table(&mut self, game: GameId) {
        let Some(table) = self.tables.get_mut(&game) else { return };
        table.alarm = None;
        table.expire(self.now.instant);
        if table.is_over() { self.advance(game) } else { self.set_alarm(game) }
    }

    /// Follows each change to a game: the house moves, then the next player is invited or the
    /// result announced.
    pub(super) fn advance(&mut self, game: GameId) {
        let Some(table) = self.tables.get(&game) else { return };
        self.changed_tables.push(game);
        if let Some(ending) = table.referee.ending() {
            self.finish(GameOver::new(game, table.referee.moves(), ending));
        } else if let Some(invitation) = table.invitation(self.now.instant) {
            match table.seats[invitation.me].occupant {
                Occupant::Client(conn) => {
                    self.out.send(conn, ServerMessage::Invitation(invitation));
                }
                Occupant::House(level) => {
                    if let Some(square) = level.choose(invitation.board, &mut self.rng)
                        && self.place(game, invitation.me, Ok(square), None).is_ok()
                    {
                        return self.advance(game);
                    }
                }
                Occupant::Away { .. } => {}
            }
        }
        self.set_alarm(game);
    }

    /// Sees to it that an alarm rings no later than the game's deadline. One that rings early is
    /// just set again, which spares nearly every move the work of moving it.
    pub(super) fn set_alarm(&mut self, game: GameId) {
        let Some(table) = self.tables.get_mut(&game) else { return };
        let deadline = table.deadline();
        if table.alarm.zip(deadline).is_some_and(|(alarm, deadline)| alarm <= deadline) {
            return;
        }
        if let Some(old) = std::mem::replace(&mut table.alarm, deadline) {
            self.alarms.clear(old, Alarm::Table(game));
        }
        if let Some(new) = deadline {
            self.alarms.set(new, Alarm::Table(game));
        }
    }

    /// Puts a mark on the board, and shows it to the watchers.
    fn place(
        &mut self,
        game: GameId,
        mark: Mark,
        square: Result<Square, NotASquare>,
        ply: Option<u32>,
    ) -> Result<(), Refusal> {
        let table = self.tables.get_mut(&game).ok_or(Refusal::NotYourTurn)?;
        table.referee.play(mark, square, ply, self.now.instant)?;
        self.moves_played += 1;
        for &watcher in &table.watchers {
            self.out.send(watcher, table.position(&self.accounts, self.now.instant));
        }
        Ok(())
    }

    fn finish(&mut self, result: GameOver) {
        let game = result.game;
        let Some(table) = self.tables.get_mut(&game) else { return };
        let sitters = table.record().sitters;
        let occupants = ByMark::from_fn(|mark| table.seats[mark].occupant);
        let seated = Mark::ALL.map(|mark| table.seats[mark].conn());
        let mut watchers = std::mem::take(&mut table.watchers);
        watchers.retain(|&watcher| !seated.contains(&Some(watcher)));

        self.accounts.stand_up(game, sitters);
        let (x, o) = (sitters.x, sitters.o);
        if x.claimed && o.claimed && x.player != o.player && result.reason != Reason::Aborted {
            self.accounts.rate(sitters, result.winner);
        }
        for conn in seated.into_iter().flatten().chain(watchers) {
            self.out.send(conn, ServerMessage::GameOver(result));
            self.excuse(conn, |client| {
                client.seats.remove(&game);
                client.watches.remove(&game);
            });
        }
        self.offer_rematch(game, sitters, occupants);
    }
}

/// The running game in which `conn` has a seat, and its side.
fn seat_of(
    tables: &mut FxHashMap<GameId, Table>,
    conn: ConnId,
    game: GameId,
) -> Result<(&mut Table, Mark), Problem> {
    let running = tables.get_mut(&game).filter(|table| !table.is_over());
    running
        .and_then(|table| table.side_of(conn).map(|mark| (table, mark)))
        .ok_or_else(|| unknown_game(game, "has ended or is not yours; answer only invitations"))
}
