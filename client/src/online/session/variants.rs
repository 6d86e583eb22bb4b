//! Which game a session plays. Its name may play the other one too, from another client, and the
//! server offers that one's seats and rematches to every connection of the name.

use ttt_protocol::wire::{Seat, Variant};

use super::event::SessionEvent;
use super::session::Session;

impl Session {
    /// The game that it seeks. An entrant's is its tournament's, once the server has told.
    pub fn variant(&self) -> Variant {
        let entry = self.entrant.as_ref().and_then(|entrant| entrant.entry.as_ref());
        entry.map(|entry| entry.variant).or(self.usual_seek.variant).unwrap_or_default()
    }

    /// Those of the `listed` seats whose game it has asked for.
    pub(super) fn playable(&self, listed: &[Seat]) -> Vec<Seat> {
        let is_asked_for =
            |variant| variant == self.variant() || self.accepted_variant == Some(variant);
        listed.iter().copied().filter(|seat| is_asked_for(seat.variant)).collect()
    }

    /// A person who has started again without the right flag must not lose a game unawares.
    pub(super) fn tell_of_seat_in_other_variant(&mut self, listed: &[Seat]) {
        let is_left_alone = |seat: &&Seat| !seat.connected && seat.variant != self.variant();
        if let Some(Seat { game, variant, .. }) = listed.iter().rfind(is_left_alone) {
            let advice =
                format!("Your game {game} still runs. To go on, start with --variant {variant}.");
            self.output.tell(SessionEvent::Warning(advice));
        }
    }
}
