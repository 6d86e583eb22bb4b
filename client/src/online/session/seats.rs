//! A session's running games. Only a bot that stays has more than one.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnySquare, AnyStart, Turn};
use ttt_protocol::wire::{ClientMessage, GameId, Profile, Seat};

use super::event::{OpenTurn, SessionEvent};
use super::output::Output;
use super::seat::HeldSeat;

/// Whatever concerns a game that is not here has come after its end, and is passed over.
#[derive(Default)]
pub(super) struct Seats(BTreeMap<GameId, HeldSeat>);

impl Seats {
    pub fn holds(&self, game: GameId) -> bool {
        self.0.contains_key(&game)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn newest(&self) -> Option<&HeldSeat> {
        self.0.values().next_back()
    }

    /// Whether the server still waits for an answer to this very turn.
    pub fn is_open(&self, asked: &OpenTurn) -> bool {
        let open = self.0.get(&asked.game).and_then(|seat| seat.open_turn);
        open.is_some_and(|open| open.turn.board == asked.turn.board)
    }

    /// The newest of the `listed` seats that no connection holds and that is not one of these. One
    /// on the `wanted` side comes first.
    pub fn find_free(&self, listed: &[Seat], wanted: Option<Mark>) -> Option<Seat> {
        let free: Vec<Seat> = self.free(listed).collect();
        let on_wanted_side = free.iter().rfind(|seat| Some(seat.me) == wanted);
        on_wanted_side.or(free.last()).copied()
    }

    /// Asks for all of the `listed` seats that are free, but for only one in each game.
    pub fn resume_free(&self, listed: &[Seat], output: &mut Output) {
        let sides: BTreeMap<_, _> = self.free(listed).map(|seat| (seat.game, seat.me)).collect();
        for (game, me) in sides {
            output.send(ClientMessage::resume(game, me));
        }
    }

    fn free(&self, listed: &[Seat]) -> impl Iterator<Item = Seat> {
        listed.iter().copied().filter(|seat| !seat.connected && !self.holds(seat.game))
    }

    pub fn play(&mut self, open: &OpenTurn, square: AnySquare, now: Instant, output: &mut Output) {
        if !self.is_open(open) {
            return;
        }
        self.0.get_mut(&open.game).expect("an open turn has a seat").on_own_move(square, now);
        output.send(ClientMessage::play(open.game, open.turn, square));
    }

    pub fn resign(&mut self, game: GameId, output: &mut Output) {
        if let Some(seat) = self.0.get_mut(&game) {
            seat.resign(output);
        }
    }

    pub fn resign_all(&mut self, output: &mut Output) {
        for seat in self.0.values_mut() {
            seat.resign(output);
        }
    }

    pub fn remove(&mut self, game: GameId) -> Option<HeldSeat> {
        self.0.remove(&game)
    }

    /// `own` stands in for this player where the server does not describe it.
    pub fn on_start(&mut self, start: AnyStart, own: Profile, now: Instant, output: &mut Output) {
        let is_resumed = self.holds(start.game);
        match self.0.entry(start.game) {
            Entry::Occupied(mut held) => held.get_mut().on_start(&start, now),
            Entry::Vacant(new) => {
                new.insert(HeldSeat::new(&start, own, now));
            }
        }
        let AnyStart { game, me, opponent, board, .. } = start;
        output.tell(SessionEvent::Started { game, me, opponent, board, is_resumed });
    }

    pub fn on_invitation(&mut self, game: GameId, turn: Turn, now: Instant, output: &mut Output) {
        let Some(seat) = self.0.get_mut(&game) else { return };
        seat.on_invitation(turn, now);
        if let Some(open) = seat.open_turn {
            output.tell(SessionEvent::YourTurn(open));
        }
    }

    pub fn on_opponent_away(
        &mut self,
        game: GameId,
        grace: Option<Duration>,
        now: Instant,
        output: &mut Output,
    ) {
        let Some(seat) = self.0.get_mut(&game) else { return };
        seat.game.set_away(seat.me.other(), grace, now);
        output.tell(SessionEvent::OpponentAway);
    }

    /// After a restart of the server the clock begins anew just now, so `time_ms` may tell of it.
    pub fn on_opponent_back(
        &mut self,
        game: GameId,
        time_ms: Option<u64>,
        now: Instant,
        output: &mut Output,
    ) {
        let Some(seat) = self.0.get_mut(&game) else { return };
        seat.game.set_present();
        if let Some(left) = time_ms {
            seat.game.set_clock(Some(Duration::from_millis(left)), now);
        }
        output.tell(SessionEvent::OpponentBack);
    }

    pub fn on_opponent_renamed(&mut self, game: GameId, new: Arc<str>, output: &mut Output) {
        let Some(seat) = self.0.get_mut(&game) else { return };
        let old = mem::replace(&mut seat.game.players[seat.me.other()].name, new.clone());
        output.tell(SessionEvent::OpponentRenamed { old, new });
    }

    pub fn on_connection_lost(&mut self) {
        for seat in self.0.values_mut() {
            seat.on_connection_lost();
        }
    }

    /// Asks for every seat back, and repeats a resignation that may have been lost.
    pub fn resume_all(&self, output: &mut Output) {
        for (&game, seat) in &self.0 {
            output.send(ClientMessage::resume(game, seat.me));
            if seat.has_resigned {
                output.send(ClientMessage::resign(game));
            }
        }
    }
}
