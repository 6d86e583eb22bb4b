//! Who a client says that it is.

use std::env;

use ttt_protocol::internal::{Name, is_unsafe};
use ttt_protocol::wire::{Hello, Kind, Variant, Welcome};

use crate::system::shell::LOGIN_VARIABLES;

/// How many numbered names are tried before giving up.
const NUMBERED_NAMES: u32 = 200;

/// The default is a guest whose name the server makes up.
#[derive(Default)]
pub struct Identity {
    /// In order of preference.
    names: Vec<Name>,
    kind: Kind,
    token: Option<String>,
}

/// What a welcome has said that the next hello should give back. The default is a first visit.
#[derive(Clone, Copy, Default)]
pub(super) struct LastConnection {
    /// It finds the name also if that was changed on another device.
    player_id: Option<u64>,
    /// The server ends this connection at once, instead of holding its seeks and seats until it
    /// finds it dead.
    connection_id: Option<u64>,
}

impl LastConnection {
    pub fn of(welcome: &Welcome) -> Self {
        Self { player_id: welcome.player_id, connection_id: welcome.connection_id }
    }
}

impl Identity {
    /// Under the `chosen` name; or else the login name, followed by the `bot`'s if this is one.
    pub fn new(chosen: Option<Name>, bot: Option<&str>, token: Option<String>) -> Self {
        // Asking the system instead would change some users' names, and so lose their ratings.
        let login = LOGIN_VARIABLES.iter().find_map(|key| env::var(key).ok());
        let names = chosen.map_or_else(|| made_up(login.as_deref(), bot), |name| vec![name]);
        Self { names, kind: if bot.is_some() { Kind::Bot } else { Kind::Human }, token }
    }

    /// The greetings to try, in order.
    pub(super) fn greetings(&self, last: LastConnection) -> Vec<Hello> {
        let greeting = |name: Option<&Name>| {
            let mut hello = Hello::default();
            hello.name = name.map(Name::to_string);
            hello.kind = Some(self.kind);
            hello.token.clone_from(&self.token);
            hello.variants = vec![Variant::Ultimate];
            hello.player_id = last.player_id;
            hello.replaces = last.connection_id;
            hello
        };
        if self.names.is_empty() {
            return vec![greeting(None)];
        }
        self.names.iter().map(Some).map(greeting).collect()
    }
}

/// `ada-perfect`, `ada-perfect-2` and so on, each cut to fit.
fn made_up(login: Option<&str>, bot: Option<&str>) -> Vec<Name> {
    let login = login.filter(|login| !login.trim().is_empty()).unwrap_or("player");
    let whole = match bot {
        Some(bot) => format!("{login}-{bot}"),
        None => login.to_owned(),
    };
    let whole = whole.replace(is_unsafe, "");
    (1..=NUMBERED_NAMES).filter_map(|number| numbered(&whole, number)).collect()
}

/// The first of a name's numbered forms has no number.
fn numbered(whole: &str, number: u32) -> Option<Name> {
    let suffix = if number == 1 { String::new() } else { format!("-{number}") };
    let stem: String = whole.chars().take(Name::MAX_LENGTH - suffix.len()).collect();
    let name = stem + &suffix;
    // The login name may be `guest` or `house`, and a dash after those is the server's.
    Name::choose(&name).or_else(|_| Name::choose(&name.replacen('-', "_", 1))).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn made_up_names_always_fit() {
        let first_two = |login, bot| {
            made_up(login, bot)[..2].iter().map(Name::to_string).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(first_two(Some("ada"), Some("perfect")), "ada-perfect ada-perfect-2");
        assert_eq!(first_two(None, None), "player player-2");
        assert_eq!(first_two(Some("guest"), None), "guest guest_2");
        assert_eq!(first_two(Some("a\x1b"), Some("b\n")), "a-b a-b-2");
        let long = "é".repeat(40);
        assert_eq!(first_two(Some(&long), None), format!("{} {}-2", &long[..64], &long[..60]));
    }
}
