//! Holds the store against what was said, and against itself.

use std::collections::BTreeSet;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyBoard, AnyGameOver, AnyMoves, Ending, VARIANTS};
use ttt_protocol::wire::{GameId, Reason, Variant};

use super::list_checks::Lists;
use crate::manager::GameRecord;
use crate::simulated_server::SimulatedServer;

/// Whether every mark of `before` is still there in `after`.
pub fn leads_to(before: AnyBoard, after: AnyBoard) -> bool {
    let mut cells = before.rows().into_iter().flatten().zip(after.rows().into_iter().flatten());
    cells.all(|(earlier, later)| earlier == 0 || earlier == later)
}

#[track_caller]
pub fn assert_legal_ending(moves: AnyMoves, ending: Ending) {
    if let Some(on_the_board) = moves.board().ending() {
        assert_eq!(ending, on_the_board);
        return;
    }
    match ending.reason {
        Reason::Timeout | Reason::IllegalMove => {
            assert_eq!(ending.winner, moves.board().turn().map(Mark::other));
        }
        Reason::Resigned | Reason::Disconnected => assert!(ending.winner.is_some()),
        reason => assert_eq!((reason, ending.winner), (Reason::Aborted, None)),
    }
}

pub fn stored(server: &SimulatedServer, game: GameId) -> GameRecord {
    let found = server.committed().game(game).unwrap();
    found.unwrap_or_else(|| panic!("game {game} was announced, but is not stored"))
}

pub fn assert_stored(
    server: &SimulatedServer,
    game: GameId,
    board: AnyBoard,
    result: Option<&AnyGameOver>,
) {
    let stored = stored(server, game);
    assert!(
        leads_to(board, stored.moves.board()),
        "a move of {game} was announced, but not stored"
    );
    if let Some(result) = result {
        assert_eq!((stored.moves, stored.ending), (result.moves, Some(result.ending())));
    }
}

/// Everyone has left and every deadline has passed. Returns how each game ended.
pub fn check_at_the_end(
    server: &SimulatedServer,
    damaged: &BTreeSet<GameId>,
) -> Vec<(Variant, Reason)> {
    assert!(server.engine.manager.is_empty(), "something is left in memory");
    let games = VARIANTS.map(|variant| Lists { server, variant, damaged }.check()).concat();
    let numbers: BTreeSet<_> = games.iter().map(|game| &game.game).chain(damaged).collect();
    let count = (games.len() + damaged.len()) as u64;
    assert!(numbers.iter().map(|game| game.0).eq(1..=count), "a number is missing");
    for game in &games {
        assert_legal_ending(game.moves, game.ending().unwrap());
        let loser = if game.winner == Some(Mark::X) { &game.o } else { &game.x };
        let is_house = loser.name.starts_with("house-");
        assert!(!is_house || game.reason != Some(Reason::Timeout), "the house lost on time");
    }
    games.iter().filter_map(|game| Some((game.moves.variant(), game.reason?))).collect()
}

/// No row names one that is missing.
pub fn assert_references_hold(server: &SimulatedServer) {
    let db = rusqlite::Connection::open(server.database()).unwrap();
    assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
}
