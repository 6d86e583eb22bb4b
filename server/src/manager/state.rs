//! All that the manager knows. Each part keeps its fields to itself.

use rand::rngs::Xoshiro256PlusPlus;

use super::accounts::Accounts;
use super::address_counts::{AddressCounts, GameRate};
use super::clients::Clients;
use super::last_watched::LastWatched;
use super::lobby::Lobby;
use super::output::Outputs;
use super::rematches::Rematches;
use super::series::Series;
use super::tables::Tables;
use super::time::{Now, Times};
use super::tournaments::{TournamentFollowers, Tournaments};

pub(super) struct State {
    pub times: Times,
    pub now: Now,
    pub rng: Xoshiro256PlusPlus,
    pub clients: Clients,
    pub accounts: Accounts,
    pub claims: AddressCounts,
    /// Only if the operator has set a limit.
    pub game_rate: Option<GameRate>,
    pub lobby: Lobby,
    pub tables: Tables,
    pub rematches: Rematches,
    pub series: Series,
    pub last_watched: LastWatched,
    pub tournaments: Tournaments,
    pub tournament_followers: TournamentFollowers,
    pub outputs: Outputs,
}
