//! Asks a server for one list.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail};
use serde_json::value::RawValue;
use ttt_protocol::internal::{AnyGameSummary, AnyMessage};
use ttt_protocol::wire::{
    ClientMessage, GamesQuery, LeaderboardQuery, Placing, ServerMessage, Standing, Tournament,
    Variant,
};

use super::link::{Link, LinkEvent};

/// One of a server's lists.
pub struct List<Row> {
    pub rows: Vec<Row>,
    /// The rows as they came, with any fields and values of a later server.
    pub json: String,
}

pub async fn ask_games(mut link: Link, query: GamesQuery) -> anyhow::Result<List<AnyGameSummary>> {
    link.send(&ClientMessage::Games(query));
    loop {
        if let (AnyMessage::Games { games, .. }, as_sent) = next_message(&mut link).await? {
            return Ok(List { rows: games, json: field_as_sent(&as_sent, "games")? });
        }
    }
}

pub async fn ask_leaderboard(
    mut link: Link,
    query: LeaderboardQuery,
) -> anyhow::Result<List<Standing>> {
    link.send(&ClientMessage::Leaderboard(query));
    loop {
        if let (AnyMessage::Other(ServerMessage::Leaderboard { players, .. }), as_sent) =
            next_message(&mut link).await?
        {
            return Ok(List { rows: players, json: field_as_sent(&as_sent, "players")? });
        }
    }
}

pub async fn ask_standings(link: Link, code: &str) -> anyhow::Result<List<Placing>> {
    let (tournament, as_sent) = ask_tournament(link, code).await?;
    Ok(List { rows: tournament.standings.clone(), json: field_as_sent(&as_sent, "standings")? })
}

/// Which game the tournament with this code plays.
pub async fn ask_variant(link: Link, code: &str) -> anyhow::Result<Variant> {
    let (tournament, _) = ask_tournament(link, code).await?;
    Ok(tournament.variant)
}

async fn ask_tournament(mut link: Link, code: &str) -> anyhow::Result<(Arc<Tournament>, String)> {
    link.send(&ClientMessage::follow(code));
    loop {
        if let (AnyMessage::Other(ServerMessage::Tournament(tournament)), as_sent) =
            next_message(&mut link).await?
        {
            return Ok((tournament, as_sent));
        }
    }
}

fn field_as_sent(line: &str, name: &str) -> anyhow::Result<String> {
    let fields: HashMap<String, &RawValue> = serde_json::from_str(line)?;
    let field = fields.get(name).with_context(|| format!("the server's reply has no {name}"))?;
    Ok(field.get().to_owned())
}

/// Any trouble is an error, since the user can simply ask again.
async fn next_message(link: &mut Link) -> anyhow::Result<(AnyMessage, String)> {
    loop {
        match link.receive(Duration::ZERO).await? {
            LinkEvent::Message(AnyMessage::Other(ServerMessage::Error(problem)), _) => {
                return Err(problem.into());
            }
            LinkEvent::Message(message, as_sent) => return Ok((message, as_sent)),
            LinkEvent::Unreadable(why) => bail!(why),
            LinkEvent::Lost { cause } => bail!("{cause}; try again"),
            LinkEvent::Restored(_) => {}
        }
    }
}
