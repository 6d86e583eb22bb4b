//! A server with a million games and 100,000 names behind it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;

use crate::players::{Player, Tally};
use crate::server::Server;

const PAIRS: u32 = 50_000;
const GAMES_EACH: u32 = 20;

/// Makes it, the first time.
pub async fn database() -> Result<PathBuf> {
    let database = Path::new(env!("CARGO_TARGET_TMPDIR")).join("million.db");
    if !database.exists() {
        println!("Playing a million games into {}; this takes minutes, once.", database.display());
        let draft = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        fill(&Server::start(&draft.path().join("ttt.db"), &[])?).await?;
        fs::rename(draft.path().join("ttt.db"), &database)?;
    }
    Ok(database)
}

pub async fn measure() -> Result<()> {
    let database = database().await?;
    let bytes = f64::from(u32::try_from(fs::metadata(&database)?.len())?);
    println!("{:.1} bytes of file a game, names included", bytes / f64::from(PAIRS * GAMES_EACH));

    let began = Instant::now();
    let server = Server::start(&database, &[])?;
    let mut asker = Player::join(server.address, 0).await?;
    println!(
        "{:.1?} from the start to a welcome, in {:.0} KiB",
        began.elapsed(),
        server.resident_kib()?
    );

    for query in [
        json!({"type": "games"}),
        json!({"type": "games", "before": 500_000}),
        json!({"type": "games", "player": "player-777"}),
        json!({"type": "games", "player": "player-99999", "before": 500_000}),
        json!({"type": "games", "limit": 1_000}),
        json!({"type": "leaderboard"}),
        json!({"type": "leaderboard", "limit": 1_000}),
    ] {
        let mut times = Vec::new();
        for _ in 0..21 {
            let began = Instant::now();
            asker.ask(&query).await?;
            times.push(began.elapsed());
        }
        let first = times[0];
        times.sort_unstable();
        println!("{:.1?} at first, {:.1?} median: {query}", first, times[times.len() / 2]);
    }
    Ok(())
}

async fn fill(server: &Server) -> Result<()> {
    let play_pair = async |pair: u32| {
        let tally = Tally::shared();
        let play = async |number| {
            let player = Player::join(server.address, number).await?;
            player.play(GAMES_EACH, GAMES_EACH, tally.clone()).await
        };
        tokio::try_join!(play(2 * pair), play(2 * pair + 1)).map(|_| ())
    };
    stream::iter(0..PAIRS).map(play_pair).buffer_unordered(25).try_collect().await
}
