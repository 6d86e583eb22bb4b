//! From queries to their replies.

use ttt_protocol::internal::Name;
use ttt_protocol::wire::{Code, GameId, GameSummary, Problem, ServerMessage, Standing};

use crate::limits;
use crate::manager::{Account, Query, StoredGame, bad_name, unreadable};
use crate::store::{self, GameFilter, ListError, Snapshot};

/// What a query asks for, apart from how many rows. One reading answers all queries for a list.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum List {
    Games { live: bool, player: Option<String>, before: Option<GameId> },
    Leaderboard,
}

/// The first rows of a list, or why there are none.
pub enum Rows {
    Games(Vec<GameSummary>),
    Leaderboard(Vec<Standing>),
    Refused(Problem),
}

impl List {
    pub fn asked_by(query: &Query) -> Self {
        match query {
            Query::Games(query) => Self::Games {
                live: query.live.unwrap_or(false),
                player: query.player.clone(),
                before: query.before,
            },
            Query::Leaderboard(_) => Self::Leaderboard,
        }
    }

    pub fn read(&self, limit: usize, snapshot: Result<Snapshot<'_>, store::Error>) -> Rows {
        let rows = snapshot.map_err(unreadable).and_then(|from| self.read_from(&from, limit));
        rows.unwrap_or_else(Rows::Refused)
    }

    fn read_from(&self, snapshot: &Snapshot<'_>, limit: usize) -> Result<Rows, Problem> {
        let Self::Games { live, player, before } = self else {
            let best = snapshot.leaderboard(limit).map_err(unreadable)?;
            return Ok(Rows::Leaderboard(best.iter().map(standing).collect()));
        };
        let player = player.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
        let filter = GameFilter { live: *live, player, before: *before, limit };
        let games = snapshot.games(&filter).map_err(|error| match error {
            ListError::TooFarBack => Problem::new(Code::Limit, error.to_string()),
            ListError::Sqlite(cause) => unreadable(cause),
        })?;
        Ok(Rows::Games(games.iter().map(summary).collect()))
    }
}

impl Rows {
    pub fn reply_to(&self, query: &Query) -> ServerMessage {
        let length = page_length(query);
        let id = query.request_id();
        match self {
            Self::Games(all) => {
                ServerMessage::games(all.iter().take(length).cloned().collect(), id)
            }
            Self::Leaderboard(all) => {
                ServerMessage::leaderboard(all.iter().take(length).cloned().collect(), id)
            }
            Self::Refused(problem) => ServerMessage::Error(problem.clone().answering(id)),
        }
    }
}

pub fn page_length(query: &Query) -> usize {
    let asked = match query {
        Query::Games(query) => query.limit,
        Query::Leaderboard(query) => query.limit,
    };
    asked.unwrap_or(limits::DEFAULT_PAGE).min(limits::LONGEST_PAGE) as usize
}

/// Whether it asks for a first page of the usual length, or for the one list that all can share.
pub(super) fn is_quick(query: &Query) -> bool {
    match query {
        Query::Games(games) => games.before.is_none() && games.limit <= Some(limits::DEFAULT_PAGE),
        Query::Leaderboard(_) => true,
    }
}

fn summary(game: &StoredGame) -> GameSummary {
    let record = game.record;
    let started_at = humantime::format_rfc3339_seconds(record.started_at).to_string();
    GameSummary::new(record.id, game.profiles(), record.moves, record.ending, started_at)
}

fn standing(Account { name, stats, .. }: &Account) -> Standing {
    Standing::new(name.text().clone(), stats.kind, stats.rating(), stats.results)
}
