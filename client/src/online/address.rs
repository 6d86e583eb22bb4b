//! Where a server is.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use anyhow::{Context, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use ttt_protocol::wire::{DEFAULT_ADDRESS, GameId};

use crate::system::shell::quote;

const DEFAULT_PORT: u16 = 7878;

/// What is percent-encoded in a link.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// `HOST[:PORT]`, or `tls://HOST[:PORT]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) tls: bool,
}

impl Address {
    /// Whether it means this machine, so that a friend on another cannot use it.
    pub fn is_local(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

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
        // After a space, a room that starts with a dash would be taken for a flag.
        let separator = if room.starts_with('-') { '=' } else { ' ' };
        format!("{command} --room{separator}{}", quote(room))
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

    /// A file name that is the same for every way to write this server's address.
    pub(super) fn file_name(&self) -> String {
        let host = match self.host.as_str() {
            "127.0.0.1" | "::1" => "localhost",
            other => other,
        };
        format!("{host}-{}", self.port)
    }

    fn link(&self, query: &str) -> String {
        let scheme = if self.tls { "https" } else { "http" };
        format!("{scheme}://{}/?{query}", self.host_and_port())
    }

    fn host_and_port(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl FromStr for Address {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        const SHAPE: &str = "write HOST[:PORT], or tls://HOST[:PORT]";
        let text = text.trim().trim_end_matches('/');
        let (tls, place) = match text.split_once("://") {
            None => (false, text),
            Some(("tls", place)) => (true, place),
            Some(("http" | "https", _)) => {
                anyhow::bail!("that is a link for a browser; {SHAPE}, and any room as --room ROOM")
            }
            Some(_) => anyhow::bail!(SHAPE),
        };
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                (host, port.parse().with_context(|| format!("{port:?} is no port; {SHAPE}"))?)
            }
            _ => (place, DEFAULT_PORT),
        };
        if let Ok(ip) = host.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
            return Ok(Self { host: ip.to_string(), port, tls });
        }
        let allowed = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
        ensure!(!host.is_empty() && host.chars().all(allowed), "{host:?} is no host; {SHAPE}");
        Ok(Self { host: host.to_ascii_lowercase(), port, tls })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.tls { "tls://" } else { "" }, self.host_and_port())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        for (text, whole, file) in [
            ("127.0.0.1", DEFAULT_ADDRESS, "localhost-7878"),
            ("LocalHost:9", "localhost:9", "localhost-9"),
            ("::1", "[::1]:7878", "localhost-7878"),
            ("[0::1]", "[::1]:7878", "localhost-7878"),
            ("tls://[::1]:9/", "tls://[::1]:9", "localhost-9"),
            ("tls://ttt.example", "tls://ttt.example:7878", "ttt.example-7878"),
        ] {
            let address: Address = text.parse().unwrap();
            assert_eq!((address.to_string().as_str(), address.file_name().as_str()), (whole, file));
        }
        for text in ["", ":9", "host:", "host:99999", "../x", "a b", "http://host", "a:b:c"] {
            assert!(text.parse::<Address>().is_err(), "{text:?}");
        }
    }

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
