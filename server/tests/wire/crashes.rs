//! Whatever was announced is still there after the server dies. `KILLS` sets how often it does.

use std::collections::BTreeMap;
use std::io::{BufRead, Write};
use std::thread;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;
use serde_json::json;
use ttt_protocol::internal::{AnyBoard, AnyGameOver, AnyMessage, VARIANTS};
use ttt_protocol::wire::{ClientMessage, GameId, Variant};

use crate::support::{Peer, Server, Site};

/// The last that one player heard of each game.
type Heard = BTreeMap<GameId, (AnyBoard, Option<AnyGameOver>)>;

/// Plays many games of both variants at once until the connection ends, calling `count` for each message.
fn play(peer: Peer, dice: u64, mut count: impl FnMut()) -> Heard {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(dice);
    let mut writer = peer.socket.get_ref().try_clone().unwrap();
    // The server may be gone at any write.
    let mut send = |text: &str| _ = writer.write_all(text.as_bytes());
    let seek = |variant: Variant| format!("{}\n", json!({"type": "seek", "variant": variant}));
    send(&VARIANTS.map(seek).concat().repeat(8));

    let mut heard = Heard::new();
    // The last line may be cut short.
    for message in peer.socket.lines().map_while(|line| line.ok()?.parse().ok()) {
        match message {
            AnyMessage::Start(start) => {
                let earlier = heard.insert(start.game, (start.board, None));
                assert!(earlier.is_none());
            }
            AnyMessage::Invitation { game, turn } => {
                heard.insert(game, (turn.board, None));
                let square = *turn.board.legal().choose(&mut rng).unwrap();
                send(&ClientMessage::play(game, turn, square).to_line());
            }
            AnyMessage::GameOver(result) => {
                heard.insert(result.game, (result.board, Some(result)));
                send(&seek(result.board.variant()));
            }
            _ => {}
        }
        count();
    }
    heard
}

/// Plays until the server is gone; `count` is called for each message to one of the players.
fn load(server: &Server, seed: u64, count: impl FnMut()) -> [Heard; 2] {
    let ann = server.ultimate_member("ann");
    let bob = server.ultimate_member("bob");
    let other = thread::spawn(move || play(bob, !seed, || ()));
    [play(ann, seed, count), other.join().unwrap()]
}

fn assert_nothing_is_lost(server: &Server, heard: &[Heard]) {
    let mut witness = server.ultimate_member("witness");
    let mut stored = BTreeMap::new();
    let oldest = heard.iter().filter_map(|heard| heard.keys().next()).min().unwrap();
    for (variant, live) in VARIANTS.into_iter().flat_map(|own| [(own, true), (own, false)]) {
        let mut before = None;
        while before.is_none_or(|before| before > *oldest) {
            witness.send(
                "games",
                json!({"variant": variant, "live": live, "before": before, "limit": 200}),
            );
            let reply = (&mut witness.socket).lines().next().unwrap().unwrap().parse().unwrap();
            let AnyMessage::Games { games, .. } = reply else { panic!("{reply:?}") };
            before = Some(games.last().map_or(*oldest, |game| game.game));
            stored.extend(games.into_iter().map(|game| (game.game, game)));
        }
    }
    for (game, (board, result)) in heard.iter().flatten() {
        let kept = stored.get(game).unwrap_or_else(|| panic!("game {game} is lost"));
        let then = kept.moves.first(board.ply() as usize);
        assert_eq!(then.board(), *board, "a move of game {game} is lost");
        if let Some(result) = result {
            assert_eq!((kept.moves, kept.ending()), (result.moves, Some(result.ending())));
        }
    }
    let db = Connection::open(server.site.file("ttt.db")).unwrap();
    assert_eq!(db.query_one("PRAGMA integrity_check", [], |row| row.get(0)), Ok("ok".to_owned()));
}

#[test]
fn a_killed_server_has_lost_nothing() {
    let kills = std::env::var("KILLS").map_or(8, |kills| kills.parse().unwrap());
    let mut server = Server::start("");
    let mut newest = GameId(0);
    for seed in 0..kills {
        let mut left = Xoshiro256PlusPlus::seed_from_u64(seed).random_range(40..4_000_i32);
        let heard = load(&server, seed, || {
            left -= 1;
            if left == 0 {
                server.process.kill();
            }
        });
        server = server.crash("");
        assert_nothing_is_lost(&server, &heard);

        let numbers = || heard.iter().flat_map(Heard::keys);
        assert!(numbers().all(|&game| game > newest), "a number was used twice");
        newest = *numbers().max().unwrap();
    }
    println!("{kills} kills, {newest} games");
}

#[test]
#[cfg(unix)]
fn a_full_disk_stops_the_server_before_it_tells_of_anything_unstored() {
    let site = Site::new();
    let server = site.start_by(&mut site.shell("ulimit -f 600; exec \"$server\""));
    let heard = load(&server, 0, || ());
    assert_eq!(server.status(), Some(1));
    assert!(server.site.log().contains("ttt.db failed"), "{}", server.site.log());
    assert_nothing_is_lost(&server.crash(""), &heard);
}
