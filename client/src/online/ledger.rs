//! What a client has open on the server, and how to get it back on a new connection. No I/O.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;

use ttt_protocol::wire::{
    ClientMessage, Code, GameId, GameOver, Invitation, Kind, Problem, Seat, Seek, ServerMessage,
    Start, Status,
};
use ttt_protocol::{Mark, Square};

use super::Event;

#[derive(Default)]
pub(super) struct Ledger {
    /// For the server. While there is no connection they are dropped, and made anew afterwards.
    pub outgoing: Vec<ClientMessage>,
    pub events: VecDeque<Event>,
    is_human: bool,
    games: BTreeMap<GameId, Held>,
    /// Until its `start` comes; one on standby, for good.
    seek: Option<Seek>,
    /// An unconnected seat of this name that is being resumed in place of a seek or rematch.
    taking_up: Option<GameId>,
    unanswered_cancels: u32,
    /// Finished games whose rematch can be asked for.
    offers: BTreeSet<GameId>,
    asked_rematch: Option<GameId>,
}

struct Held {
    me: Mark,
    /// The ply of an invitation that has no answer yet.
    due: Option<u32>,
    resigned: bool,
    /// The server offers a rematch to the connection that holds the seat at the end.
    rematch: bool,
}

impl Ledger {
    pub fn new(kind: Kind) -> Self {
        Self { is_human: kind == Kind::Human, ..Self::default() }
    }

    /// Seeks a game, in place of an earlier seek or rematch if that has not started meanwhile.
    pub fn seek(&mut self, seek: Seek) {
        if self.seek.is_some() || self.asked_rematch.is_some() {
            self.cancel();
        }
        self.offers.clear();
        self.seek = Some(seek);
        self.send_seek();
    }

    /// As [`seek`](Self::seek), but one of the unconnected `seats` comes first.
    pub fn take_up_or_seek(&mut self, seats: &[Seat], seek: Seek) {
        self.seek = Some(seek);
        self.take_up(seats);
        self.send_seek();
    }

    pub fn play(&mut self, invitation: &Invitation, square: Square) {
        let held = self.games.get_mut(&invitation.game);
        if held.and_then(|held| held.due.take_if(|ply| *ply == invitation.ply)).is_some() {
            self.outgoing.push(invitation.answer(square));
        }
    }

    pub fn is_due(&self, invitation: &Invitation) -> bool {
        self.games.get(&invitation.game).is_some_and(|held| held.due == Some(invitation.ply))
    }

    pub fn resign(&mut self, game: GameId) {
        if let Some(held) = self.games.get_mut(&game).filter(|held| !held.resigned) {
            (held.resigned, held.due) = (true, None);
            self.outgoing.push(ClientMessage::resign(game));
        }
    }

    pub fn resign_all(&mut self) {
        for game in self.games.keys().copied().collect::<Vec<_>>() {
            self.resign(game);
        }
    }

    pub fn rematch(&mut self, game: GameId) {
        if self.offers.remove(&game) {
            self.asked_rematch = Some(game);
            self.outgoing.push(ClientMessage::rematch(game));
        }
    }

    pub fn cancel(&mut self) {
        (self.seek, self.asked_rematch) = (None, None);
        self.unanswered_cancels += 1;
        self.outgoing.push(ClientMessage::Cancel);
    }

    /// Whether nobody is left waiting for this client.
    pub fn is_settled(&self) -> bool {
        self.games.is_empty() && self.taking_up.is_none() && self.unanswered_cancels == 0
    }

    pub fn lose_connection(&mut self, cause: String) {
        for held in self.games.values_mut() {
            (held.due, held.rematch) = (None, false);
        }
        for game in mem::take(&mut self.offers) {
            self.tell_no_rematch(game);
        }
        self.events.push_back(Event::Reconnecting { cause });
    }

    pub fn reconnect(&mut self, seats: &[Seat]) {
        self.events.push_back(Event::Reconnected);
        self.outgoing.clear();
        (self.taking_up, self.unanswered_cancels) = (None, 0);
        for (&game, held) in &self.games {
            self.outgoing.push(ClientMessage::resume(game, held.me));
            self.outgoing.extend(held.resigned.then_some(ClientMessage::resign(game)));
        }
        // The `start` that it waits for may have been lost with the connection.
        if self.seek.is_some() || self.asked_rematch.is_some() {
            self.take_up(seats);
        }
        self.go_on_without_seat();
    }

    /// An error is returned only where the server refuses the seek, so that nothing would follow.
    pub fn receive(&mut self, message: ServerMessage, line: String) -> Result<(), Problem> {
        match &message {
            ServerMessage::Pong | ServerMessage::Unknown | ServerMessage::Welcome(_) => {
                return Ok(());
            }
            ServerMessage::Cancelled => {
                self.unanswered_cancels = self.unanswered_cancels.saturating_sub(1);
                self.send_seek();
                return Ok(());
            }
            ServerMessage::GameOver(result) => {
                self.end(*result, line);
                return Ok(());
            }
            ServerMessage::Error(problem) => return self.refused(problem),
            ServerMessage::Start(start) => self.start(start),
            ServerMessage::Invitation(invitation) => {
                match self.games.get_mut(&invitation.game).filter(|held| !held.resigned) {
                    Some(held) => held.due = Some(invitation.ply),
                    None => return Ok(()),
                }
            }
            ServerMessage::Opponent { game, status: Status::Left, .. } => {
                let asked = self.asked_rematch.take_if(|asked| asked == game).is_some();
                if !(self.offers.remove(game) || asked) {
                    return Ok(());
                }
            }
            _ => {}
        }
        self.events.push_back(Event::Message(message));
        Ok(())
    }

    fn start(&mut self, start: &Start) {
        let rematch = self.is_human || start.opponent.kind == Kind::Human;
        if let Some(resumed) = self.games.get_mut(&start.game) {
            resumed.rematch = rematch;
            return;
        }
        self.games.insert(start.game, Held { me: start.me, due: None, resigned: false, rematch });
        self.seek.take_if(|seek| seek.standby != Some(true));
        self.asked_rematch = None;
        if self.taking_up.take_if(|game| *game == start.game).is_some() {
            self.send_seek();
        }
    }

    fn end(&mut self, result: GameOver, line: String) {
        if self.taking_up.take_if(|game| *game == result.game).is_some() {
            return self.go_on_without_seat();
        }
        let rematch = self.games.remove(&result.game).is_some_and(|held| held.rematch);
        self.offers.extend(rematch.then_some(result.game));
        self.events.push_back(Event::Ended { result, line, rematch });
    }

    fn refused(&mut self, problem: &Problem) -> Result<(), Problem> {
        match (problem.code, problem.game) {
            (_, Some(game)) if self.taking_up.take_if(|own| *own == game).is_some() => {
                self.go_on_without_seat();
            }
            (Code::Limit, Some(game))
                if self.asked_rematch.take_if(|own| *own == game).is_some() =>
            {
                self.tell_no_rematch(game);
            }
            (Code::UnknownGame | Code::Replaced, Some(game)) if self.games.contains_key(&game) => {
                self.games.remove(&game);
                self.events.push_back(Event::Abandoned { game, why: problem.message.clone() });
            }
            (Code::Limit | Code::BadName | Code::BadMessage, None) if self.seek.is_some() => {
                return Err(problem.clone());
            }
            // The loss of the connection follows, and tells of it.
            (Code::ShuttingDown, _) => {}
            _ => self.events.push_back(Event::Message(ServerMessage::Error(problem.clone()))),
        }
        Ok(())
    }

    fn take_up(&mut self, seats: &[Seat]) {
        let side = self.seek.as_ref().and_then(|seek| seek.me);
        let free =
            seats.iter().filter(|seat| !seat.connected && !self.games.contains_key(&seat.game));
        if let Some(&Seat { game, me, .. }) = free.max_by_key(|seat| Some(seat.me) == side) {
            self.taking_up = Some(game);
            self.outgoing.push(ClientMessage::resume(game, me));
        }
    }

    fn go_on_without_seat(&mut self) {
        if let Some(game) = self.asked_rematch.take_if(|_| self.taking_up.is_none()) {
            self.tell_no_rematch(game);
        }
        self.send_seek();
    }

    /// Holds the seek back while another game may still start in its place.
    fn send_seek(&mut self) {
        if self.unanswered_cancels == 0 && self.taking_up.is_none() {
            self.outgoing.extend(self.seek.clone().map(ClientMessage::Seek));
        }
    }

    fn tell_no_rematch(&mut self, game: GameId) {
        self.events.push_back(Event::Message(ServerMessage::opponent(game, Status::Left)));
    }
}

#[cfg(test)]
mod tests;
