//! From a query to its reply.

use ttt_protocol::internal::Name;
use ttt_protocol::wire::{
    Code, GameSummary, GamesQuery, LeaderboardQuery, Problem, ServerMessage, Standing,
};

use crate::limits;
use crate::manager::{Account, Query, StoredGame, bad_name, unreadable};
use crate::store::{self, GameFilter, ListError, Snapshot};

pub fn answer_query(query: &Query, snapshot: Result<Snapshot<'_>, store::Error>) -> ServerMessage {
    let reply = match (snapshot, query) {
        (Ok(snapshot), Query::Games(query)) => games(query, &snapshot),
        (Ok(snapshot), Query::Leaderboard(query)) => leaderboard(query, &snapshot),
        (Err(cause), _) => Err(unreadable(cause)),
    };
    match reply {
        Ok(list) => list,
        Err(problem) => ServerMessage::Error(problem.answering(query.request_id())),
    }
}

fn games(query: &GamesQuery, snapshot: &Snapshot<'_>) -> Result<ServerMessage, Problem> {
    let player = match &query.player {
        Some(name) => Some(Name::parse(name).map_err(bad_name)?.key()),
        None => None,
    };
    let filter = GameFilter {
        live: query.live.unwrap_or(false),
        player,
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
