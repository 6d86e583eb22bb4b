//! What PLAYER means on the command line.

use std::str::FromStr;

use ttt_protocol::strategy::{Level, UnknownLevel};
use ttt_protocol::wire::Kind;

use super::{Player, human, level};

/// A player that has not been started.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spec {
    Level(Level),
    Human,
}

impl Spec {
    /// Reads a PLAYER where no person can play.
    pub fn parse_bot(text: &str) -> anyhow::Result<Self> {
        match text.parse()? {
            Self::Human => anyhow::bail!("a human plays only in `match`, or with --human"),
            bot @ Self::Level(_) => Ok(bot),
        }
    }

    /// Starts the player, and waits until it is ready. The same seed gives the same play.
    #[expect(clippy::unused_async, reason = "only programs take time to load")]
    pub async fn start(&self, seed: u64) -> anyhow::Result<Player> {
        Ok(match *self {
            Self::Level(level) => {
                Player::spawn(level.to_string(), Kind::Bot, |desk| level::play(desk, level, seed))
            }
            Self::Human => Player::spawn("human".into(), Kind::Human, human::play),
        })
    }
}

impl FromStr for Spec {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        if text == "human" { Ok(Self::Human) } else { text.parse().map(Self::Level) }
    }
}
