//! How others can meet a session's seek.

use ttt_protocol::wire::Variant;

use super::address::Address;
use super::session::Session;
use super::share::flag;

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
            let mut command = address.command(player, room);
            if let Some(clock) = clock {
                let time = humantime::format_duration(clock).to_string().replace(' ', "");
                command = format!("{command} --clock {time}");
            }
            if let Some(name) = session.sought_player() {
                command = format!("{command} {}", flag("--name", name));
            }
            command
        };
        let ways = Self { page, person: command("--human"), bot: command("--bot") };
        ways.leading_to(session.variant())
    }

    /// To a game with whoever comes.
    pub fn to_play(variant: Variant, address: &Address) -> Self {
        let [person, bot] = ["--human", "--bot"].map(|player| address.command(player, None));
        Self { page: address.page(None), person, bot }.leading_to(variant)
    }

    /// Only seeks of the same variant meet, even in a room.
    fn leading_to(self, variant: Variant) -> Self {
        if variant == Variant::default() {
            return self;
        }
        Self {
            page: format!("{}&variant={variant}", self.page),
            person: format!("{} --variant {variant}", self.person),
            bot: format!("{} --variant {variant}", self.bot),
        }
    }
}
