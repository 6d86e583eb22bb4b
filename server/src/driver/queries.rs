//! From a query to its reply.

use ttt_protocol::internal::Name;
use ttt_protocol::wire::{
    Code, GameSummary, GamesQuery, LeaderboardQuery, Problem, ServerMessage, Standing,
};

use crate::limits;
use crate::manager::{Account, Query, StoredGame, bad_name, unreadable};
use crate::store::{self, GameFilter, ListError, Snapshot};

pub fn answer_query(query: &Query, snapshot: Result<Snapshot<'_>, store::Error>) -> ServerMessage {
    let reply = snapshot.map_err(unreadable).and_then(|snapshot| match query {
        Query::Games(query) => games(query, &snapshot),
        Query::Leaderboard(query) => leaderboard(query, &snapshot),
    });
    reply.unwrap_or_else(|problem| ServerMessage::Error(problem.answering(query.request_id())))
}

fn games(query: &GamesQuery, snapshot: &Snapshot<'_>) -> Result<ServerMessage, Problem> {
    let player = query.player.as_deref().map(Name::parse).transpose().map_err(bad_name)?;
    let filter = GameFilter {
        live: query.live.unwrap_or(false),
        player: player.map(|name| name.key()),
        before: query.before,
        limit: page_length(query.limit),
    };
    let games = snapshot.games(&filter).map_err(|error| match error {
        ListError::TooFarBack => Problem::new(Code::Limit, error.to_string()),
        ListError::Sqlite(cause) => unreadable(cause),
    })?;
    Ok(ServerMessage::games(games.iter().map(summary).collect(), query.request_id))
}

fn leaderboard(
    query: &LeaderboardQuery,
    snapshot: &Snapshot<'_>,
) -> Result<ServerMessage, Problem> {
    let best = snapshot.leaderboard(page_length(query.limit)).map_err(unreadable)?;
    Ok(ServerMessage::leaderboard(best.iter().map(standing).collect(), query.request_id))
}

fn page_length(asked: Option<u32>) -> u32 {
    asked.unwrap_or(limits::DEFAULT_PAGE).min(limits::LONGEST_PAGE)
}

fn summary(game: &StoredGame) -> GameSummary {
    let record = game.record;
    let started_at = humantime::format_rfc3339_seconds(record.started_at).to_string();
    GameSummary::new(record.id, game.profiles(), record.moves, record.ending, started_at)
}

fn standing(Account { name, stats, .. }: &Account) -> Standing {
    Standing::new(name.text().clone(), stats.kind, stats.rating(), stats.results)
}
