//! How long `hard` takes to answer as its games grow in number, and what that costs another player.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use rand::seq::IndexedRandom;
use ttt_protocol::internal::{AnyLevel, AnyMessage};
use ttt_protocol::wire::{ClientMessage, Seek, Variant};

use crate::crowds::play_during;
use crate::players::Player;
use crate::server::Server;

pub async fn measure() -> Result<()> {
    for games in [1, 10, 100, 500] {
        let folder = tempfile::tempdir()?;
        let server = Server::start(&folder.path().join("ttt.db"), &[])?;
        let address = server.address;
        let crowd = async move || play_the_house(address, games).await;
        let waits = play_during(Player::join(address, 0).await?, crowd).await?;
        println!("  beside them, {waits}; at most {:.0} MiB", server.peak_kib()? / 1024.0);
    }
    Ok(())
}

/// Plays `games` at once to their ends, at random and without a pause.
async fn play_the_house(server: SocketAddr, games: usize) -> Result<()> {
    let mut player = Player::join(server, 1).await?;
    let mut seek = Seek::default();
    seek.variant = Some(Variant::Ultimate);
    seek.set_house_level(Some(AnyLevel::Hard));
    for _ in 0..games {
        player.send(&ClientMessage::Seek(seek.clone()));
    }

    let mut sent_at = HashMap::new();
    let mut waits = Vec::<Duration>::new();
    let mut running = games;
    while running > 0 {
        match player.receive_any().await? {
            AnyMessage::Invitation { game, turn } => {
                waits.extend(sent_at.insert(game, Instant::now()).map(|sent| sent.elapsed()));
                let square = *turn.board.legal().choose(&mut rand::rng()).context("no move")?;
                player.send(&ClientMessage::play(game, turn, square));
            }
            AnyMessage::GameOver(result) => {
                ensure!(result.board.ending().is_some(), "a game ended by {}", result.reason);
                running -= 1;
            }
            _ => {}
        }
    }
    waits.sort_unstable();
    let (median, longest) = (waits[waits.len() / 2], waits[waits.len() - 1]);
    println!("{games} games: the house answers in {median:.1?}, and at most in {longest:.1?}");
    Ok(())
}
