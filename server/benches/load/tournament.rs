//! A Swiss of the most entrants, all of them following, and what it costs one who plays meanwhile.

use std::net::SocketAddr;
use std::time::Instant;

use anyhow::{Result, bail};
use futures_util::future::try_join_all;
use serde_json::json;
use ttt_protocol::strategy;
use ttt_protocol::wire::{ClientMessage, ServerMessage, TournamentStatus};

use crate::crowds::play_during;
use crate::players::Player;
use crate::server::Server;

const ENTRANTS: u32 = 512;

pub async fn measure() -> Result<()> {
    // With a pause it lasts long enough for many updates, and all its rounds strain the pairing.
    for (rounds, pause_ms) in [(None, None), (None, Some(250)), (Some(ENTRANTS / 2), None)] {
        let folder = tempfile::tempdir()?;
        let server = Server::start(&folder.path().join("ttt.db"), &[])?;
        let address = server.address;
        let swiss = async move || play_swiss(address, rounds, pause_ms).await;
        let waits = play_during(Player::join(address, ENTRANTS + 1).await?, swiss).await?;
        println!("  with joining, {waits}; at most {:.0} MiB", server.peak_kib()? / 1024.0);
    }
    Ok(())
}

async fn play_swiss(server: SocketAddr, rounds: Option<u32>, pause_ms: Option<u64>) -> Result<()> {
    let mut host = Player::join(server, ENTRANTS).await?;
    let terms = json!({"type": "host", "system": "swiss", "rounds": rounds, "pause_ms": pause_ms});
    let ServerMessage::Tournament(opened) = host.ask(&terms).await? else { bail!("no tournament") };
    let code = &*opened.tournament;

    let mut entrants = Vec::new();
    for number in 0..ENTRANTS {
        let mut entrant = Player::join(server, number).await?;
        entrant.ask(&json!({"type": "join", "tournament": code})).await?;
        entrant.send(&ClientMessage::follow(code));
        entrants.push(entrant);
    }
    let began = Instant::now();
    host.ask(&json!({"type": "begin", "tournament": code})).await?;
    drop(host);
    let rounds = try_join_all(entrants.iter_mut().map(play)).await?[0];
    let pause_ms = pause_ms.unwrap_or(0);
    println!("{ENTRANTS} bots, {rounds} rounds, pauses of {pause_ms} ms: {:.1?}", began.elapsed());
    Ok(())
}

/// Returns the number of rounds.
async fn play(entrant: &mut Player) -> Result<u32> {
    loop {
        // The standings are read, and not parsed: that would measure this one thread instead.
        match entrant.receive_unless(r#"{"type":"tournament""#).await? {
            Some(ServerMessage::Invitation(asked)) => {
                let square = strategy::random(asked.board, &mut rand::rng());
                entrant.send(&asked.answer(square.expect("a move is due")));
            }
            Some(ServerMessage::GameOver(result)) if result.board.outcome().is_none() => {
                bail!("game {} ended by {}", result.game, result.reason);
            }
            Some(ServerMessage::Entry(entry)) if entry.status == TournamentStatus::Finished => {
                return Ok(entry.round);
            }
            _ => {}
        }
    }
}
