//! Where a server is.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr};
use std::str::FromStr;

use anyhow::{Context, ensure};

const DEFAULT_PORT: u16 = 7878;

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

    /// A file name that is the same for every way to write this server's address.
    pub(super) fn file_name(&self) -> String {
        let host = match self.host.as_str() {
            "127.0.0.1" | "::1" => "localhost",
            other => other,
        };
        format!("{host}-{}", self.port)
    }

    pub(super) fn host_and_port(&self) -> String {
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
    use ttt_protocol::wire::DEFAULT_ADDRESS;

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
}
