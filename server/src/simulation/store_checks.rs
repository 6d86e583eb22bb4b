//! Holds the store against what was said, and against itself.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ttt_protocol::internal::{Ending, Results};
use ttt_protocol::wire::{
    GameId, GameOver, GameSummary, GamesQuery, Kind, LeaderboardQuery, PlayerQuery, Profile,
    Reason, ServerMessage, Standing,
};
use ttt_protocol::{Board, Mark, Moves, Square};

use crate::manager::{GameRecord, Query};
use crate::simulated_server::SimulatedServer;

/// Whether every mark of `before` is still there in `after`.
pub fn leads_to(before: Board, after: Board) -> bool {
    Square::ALL
        .iter()
        .all(|&square| before.get(square).is_none_or(|m| after.get(square) == Some(m)))
}

#[track_caller]
pub fn assert_legal_ending(moves: Moves, ending: Ending) {
    if let Some(outcome) = moves.board().outcome() {
        assert_eq!(ending, outcome.into());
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
    board: Board,
    result: Option<&GameOver>,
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
pub fn check_at_the_end(server: &SimulatedServer, damaged: &BTreeSet<GameId>) -> Vec<Reason> {
    assert!(server.engine.manager.is_empty(), "something is left in memory");
    assert_eq!(page(server, true, None, None, 1), [], "a game never ended");
    let games = all_pages(server, None, damaged);
    let numbers: BTreeSet<_> = games.iter().map(|game| &game.game).chain(damaged).collect();
    let count = (games.len() + damaged.len()) as u64;
    assert!(numbers.iter().map(|game| game.0).eq(1..=count), "a number is missing");
    for game in &games {
        assert_legal_ending(game.moves, game.ending().unwrap());
    }
    assert_histories(server, &games, damaged);

    let leaderboard = leaderboard(server, None);
    assert!(leaderboard.is_sorted_by_key(|row| (row.provisional, Reverse(row.rating))));
    if damaged.is_empty() {
        assert_results_add_up(&leaderboard, &games);
        assert_ranks(server, &leaderboard);
        let db = rusqlite::Connection::open(server.database()).unwrap();
        assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
    }
    games.iter().filter_map(|game| game.reason).collect()
}

/// Each name's history is just its part of all `games`.
fn assert_histories(server: &SimulatedServer, games: &[GameSummary], damaged: &BTreeSet<GameId>) {
    let mut histories: BTreeMap<&str, Vec<GameSummary>> = BTreeMap::new();
    for game in games {
        histories.entry(&game.x.name).or_default().push(game.clone());
        if game.o.name != game.x.name {
            histories.entry(&game.o.name).or_default().push(game.clone());
        }
    }
    for (name, history) in histories {
        assert_eq!(
            all_pages(server, Some(name), damaged),
            history,
            "the links of {name} are wrong"
        );
    }
}

/// The leaderboard counts just the rated ones of all `games`.
fn assert_results_add_up(leaderboard: &[Standing], games: &[GameSummary]) {
    let mut counted: BTreeMap<&str, Results> = BTreeMap::new();
    for game in games {
        let both_claimed = game.x.rating.is_some() && game.o.rating.is_some();
        if !both_claimed || game.x.name == game.o.name || game.reason == Some(Reason::Aborted) {
            continue;
        }
        for (mark, Profile { name, .. }) in [(Mark::X, &game.x), (Mark::O, &game.o)] {
            let results = counted.entry(name).or_default();
            match game.winner {
                Some(winner) if winner == mark => results.wins += 1,
                Some(_) => results.losses += 1,
                None => results.draws += 1,
            }
        }
    }

    let listed = leaderboard
        .iter()
        .map(|row| (&*row.name, Results { wins: row.wins, draws: row.draws, losses: row.losses }));
    assert_eq!(listed.collect::<BTreeMap<_, _>>(), counted, "the results do not add up");
}

/// The leaderboard of a kind is just its part of the `whole` one, and a rank is a place on it.
fn assert_ranks(server: &SimulatedServer, whole: &[Standing]) {
    for kind in [Kind::Human, Kind::Bot] {
        let part = leaderboard(server, Some(kind));
        assert!(part.iter().eq(whole.iter().filter(|row| row.kind == kind)));
        for (rank, row) in (1..).zip(part) {
            let mut query = PlayerQuery::default();
            query.name = row.name.to_string();
            let ServerMessage::Player(details) = server.ask(&Query::Player(query)) else {
                panic!("{} is ranked, but is no player", row.name);
            };
            assert_eq!((details.rank, details.standing), (Some(rank), Some(row)));
        }
    }
}

fn leaderboard(server: &SimulatedServer, kind: Option<Kind>) -> Vec<Standing> {
    let mut everyone = LeaderboardQuery::default();
    everyone.kind = kind;
    everyone.limit = Some(1_000);
    match server.ask(&Query::Leaderboard(everyone)) {
        ServerMessage::Leaderboard { players, .. } => players,
        other => panic!("no leaderboard: {other:?}"),
    }
}

fn all_pages(
    server: &SimulatedServer,
    player: Option<&str>,
    damaged: &BTreeSet<GameId>,
) -> Vec<GameSummary> {
    let mut games = Vec::<GameSummary>::new();
    loop {
        let next = page(server, false, player, games.last().map(|game| game.game), 7);
        if next.is_empty() {
            games.retain(|game| !damaged.contains(&game.game));
            return games;
        }
        games.extend(next);
    }
}

fn page(
    server: &SimulatedServer,
    live: bool,
    player: Option<&str>,
    before: Option<GameId>,
    limit: u32,
) -> Vec<GameSummary> {
    let mut query = GamesQuery::default();
    query.live = Some(live);
    query.player = player.map(String::from);
    query.before = before;
    query.limit = Some(limit);
    match server.ask(&Query::Games(query)) {
        ServerMessage::Games { games, .. } => games,
        other => panic!("no page: {other:?}"),
    }
}
