//! Asks a server for one list.

use std::time::Duration;

use anyhow::bail;
use ttt_protocol::wire::{
    ClientMessage, GameSummary, GamesQuery, LeaderboardQuery, ServerMessage, Standing,
};

use super::link::{Link, LinkEvent};

pub async fn ask_games(mut link: Link, query: GamesQuery) -> anyhow::Result<Vec<GameSummary>> {
    link.send(&ClientMessage::Games(query));
    loop {
        if let ServerMessage::Games { games, .. } = next_message(&mut link).await? {
            return Ok(games);
        }
    }
}

pub async fn ask_leaderboard(
    mut link: Link,
    query: LeaderboardQuery,
) -> anyhow::Result<Vec<Standing>> {
    link.send(&ClientMessage::Leaderboard(query));
    loop {
        if let ServerMessage::Leaderboard { players, .. } = next_message(&mut link).await? {
            return Ok(players);
        }
    }
}

/// Any trouble is an error, since the user can simply ask again.
async fn next_message(link: &mut Link) -> anyhow::Result<ServerMessage> {
    loop {
        match link.receive(Duration::ZERO).await? {
            LinkEvent::Message(ServerMessage::Error(problem), _) => return Err(problem.into()),
            LinkEvent::Message(message, _) => return Ok(message),
            LinkEvent::Unreadable(why) => bail!(why),
            LinkEvent::Lost { cause } => bail!("{cause}; try again"),
            LinkEvent::Restored(_) => {}
        }
    }
}
