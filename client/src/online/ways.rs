//! How others can meet a session's seek.

use super::address::Address;
use super::session::Session;

/// A link and two commands, to be passed on.
pub struct Ways {
    pub page: String,
    pub person: String,
    pub bot: String,
}

impl Ways {
    pub fn to_meet(session: &Session, address: &Address) -> Self {
        let room = session.room();
        // Outside rooms, a seek with a clock fits only one that names the same clock, or this player.
        let clock = session.clock().filter(|_| room.is_none());
        let is_particular = clock.is_some() || session.sought_player().is_some();
        let page = if is_particular && room.is_none() {
            address.challenge_page(session.name())
        } else {
            address.page(room)
        };
        let command = |player| {
            let command = address.command(player, room);
            let Some(clock) = clock else { return command };
            let time = humantime::format_duration(clock).to_string().replace(' ', "");
            format!("{command} --clock {time}")
        };
        Self { page, person: command("--human"), bot: command("--bot") }
    }
}
