//! The links and commands that lead to a server, with users' text kept as text in them.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ttt_protocol::wire::{DEFAULT_ADDRESS, GameId};

use super::address::Address;
use crate::system::shell::quote;

/// What is percent-encoded in a link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

impl Address {
    /// The page that seats its visitor in `room`, or with whoever waits outside rooms.
    pub fn page(&self, room: Option<&str>) -> String {
        match room {
            Some(room) => self.link(&format!("room={}", utf8_percent_encode(room, ESCAPED))),
            None => self.link("anyone"),
        }
    }

    /// The page whose visitor challenges the player `name`.
    pub fn challenge_page(&self, name: &str) -> String {
        self.link(&format!("vs={}", utf8_percent_encode(name, ESCAPED)))
    }

    pub fn tournament_page(&self, code: &str) -> String {
        self.link(&format!("tournament={}", utf8_percent_encode(code, ESCAPED)))
    }

    pub fn watch_command(&self, game: GameId) -> String {
        self.command_line(&["watch", &game.to_string()])
    }

    /// The command that brings a player (`--human` or `--bot`) to this server and `room`.
    pub fn command(&self, player: &str, room: Option<&str>) -> String {
        let command = self.command_line(&[player]);
        let Some(room) = room else { return command };
        format!("{command} {}", flag("--room", room))
    }

    /// The command with these arguments, for this server.
    pub fn command_line(&self, arguments: &[&str]) -> String {
        let server = self.to_string();
        let mut words = [&["ttt-client"], arguments].concat();
        if server != DEFAULT_ADDRESS {
            words.extend(["--server", &server]);
        }
        words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
    }

    fn link(&self, query: &str) -> String {
        let scheme = if self.tls { "https" } else { "http" };
        format!("{scheme}://{}/?{query}", self.host_and_port())
    }
}

/// A flag with a user's text as its value.
pub fn flag(name: &str, value: &str) -> String {
    // After a space, a value that starts with a dash would be taken for a flag.
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("{name}{separator}{}", quote(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_room_stays_text_in_a_link_and_in_a_command() {
        let address: Address = "tls://ttt.example:9".parse().unwrap();
        let room = Some("lab 3&$é");
        assert_eq!(address.page(room), "https://ttt.example:9/?room=lab%203%26%24%C3%A9");
        assert_eq!(
            address.command("--bot", room),
            "ttt-client --bot --server tls://ttt.example:9 --room 'lab 3&$é'"
        );
        assert!(address.command("--bot", Some("-x")).ends_with(" --room=-x"));
    }
}
