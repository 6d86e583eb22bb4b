//! What a session is for.

use ttt_protocol::wire::Kind;

/// It decides when the session seeks again, and when it is done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A person says after each game what is to follow.
    Person,
    /// A script types for a person. Nobody is there to give up waiting, so `left` ends a rematch.
    Script,
    /// A bot plays one game, and as many rematches as a person asks for.
    OneOpponent,
    /// A bot plays this many games, one after another.
    Games(u64),
    /// A bot is on standby for all comers, until it is stopped.
    Stay,
    /// A bot plays the games that its tournament gives it.
    Tournament,
}

impl Goal {
    /// Whether `games_played` games are enough to be done with.
    pub(super) fn is_reached(self, games_played: u64) -> bool {
        match self {
            Self::OneOpponent => games_played >= 1,
            Self::Games(games) => games_played >= games,
            Self::Person | Self::Script | Self::Stay | Self::Tournament => false,
        }
    }

    pub(super) fn counts_games(self) -> bool {
        matches!(self, Self::OneOpponent | Self::Games(_))
    }

    pub(super) fn is_human(self) -> bool {
        matches!(self, Self::Person | Self::Script)
    }

    pub(super) fn kind(self) -> Kind {
        if self.is_human() { Kind::Human } else { Kind::Bot }
    }
}
