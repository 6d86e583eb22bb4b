//! Whole rated games against the real server, on loopback. Linux only, for `/proc`.
//!
//! `cargo bench -p ttt-server --bench load` measures play; with `-- history`, a large database;
//! with `-- crowds`, play beside many queries or handshakes; with `-- tournament`, a large Swiss;
//! and with `-- house`, many games of Ultimate against the house.

mod crowds;
mod history;
mod house;
mod players;
mod server;
mod tournament;

use std::time::{Duration, Instant};

use anyhow::Result;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::sleep;

use crate::players::{Player, Tally};
use crate::server::Server;

const WARM_UP: Duration = Duration::from_millis(500);
const RUN: Duration = Duration::from_secs(3);

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let tasks = LocalSet::new();
    if std::env::args().any(|argument| argument == "history") {
        return tasks.run_until(history::measure()).await;
    }
    if std::env::args().any(|argument| argument == "crowds") {
        return tasks.run_until(crowds::measure()).await;
    }
    if std::env::args().any(|argument| argument == "tournament") {
        return tasks.run_until(tournament::measure()).await;
    }
    if std::env::args().any(|argument| argument == "house") {
        return tasks.run_until(house::measure()).await;
    }
    println!("| games at once | connections | moves a second | CPU a move | p50 | p99 | memory |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (pairs, games_each) in [(1, 1), (100, 1), (1_000, 1), (8, 64)] {
        tasks.run_until(measure_play(pairs, games_each)).await?;
    }
    measure_idle(10_000).await
}

async fn measure_play(pairs: u32, games_each: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::start(&folder.path().join("ttt.db"), &[])?;
    let tally = Tally::shared();
    let mut players = JoinSet::new();
    for number in 0..2 * pairs {
        let player = Player::join(server.address, number).await?;
        players.spawn_local(player.play(games_each, u32::MAX, tally.clone()));
    }
    sleep(WARM_UP).await;
    tally.borrow_mut().latencies.clear();
    let began = Instant::now();
    let cpu = server.cpu()?;
    sleep(RUN).await;
    let took = began.elapsed();
    let cpu = server.cpu()?.saturating_sub(cpu);
    if let Some(failed) = players.try_join_next() {
        failed??;
    }

    let mut latencies = tally.take().latencies;
    latencies.sort_unstable();
    let moves = u32::try_from(latencies.len())?;
    anyhow::ensure!(moves > 0, "nobody moved");
    println!(
        "| {} | {} | {:.0} | {:.1?} | {:.1?} | {:.1?} | {:.0} MiB |",
        pairs * games_each,
        2 * pairs,
        f64::from(moves) / took.as_secs_f64(),
        cpu / moves,
        latencies[latencies.len() / 2],
        latencies[latencies.len() * 99 / 100],
        server.resident_kib()? / 1024.0,
    );
    Ok(())
}

async fn measure_idle(connections: u32) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let server = Server::start(&folder.path().join("ttt.db"), &[])?;
    let before = server.resident_kib()?;
    let mut players = Vec::new();
    for number in 0..connections {
        players.push(Player::join(server.address, number).await?);
    }
    let each = (server.resident_kib()? - before) / f64::from(connections);
    println!("\n{each:.2} KiB for each of {connections} idle connections");
    Ok(())
}
