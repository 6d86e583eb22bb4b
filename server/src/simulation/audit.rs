//! Holds the store against what was said, and against itself.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use ttt_protocol::internal::Ending;
use ttt_protocol::wire::{
    GameId, GameOver, GameSummary, GamesQuery, LeaderboardQuery, Profile, Reason, ServerMessage,
};
use ttt_protocol::{Board, Mark, Moves};

use super::rig::Rig;
use super::witness::{Witness, leads_to};
use crate::manager::{Changes, GameRecord, PlayerId, Query};

#[track_caller]
pub fn is_legal(moves: Moves, ending: Ending) {
    if let Some(outcome) = moves.board().outcome() {
        return assert_eq!(ending, outcome.into());
    }
    match ending.reason {
        Reason::Timeout | Reason::IllegalMove => {
            assert_eq!(ending.winner, moves.board().turn().map(Mark::other));
        }
        Reason::Resigned | Reason::Disconnected => assert!(ending.winner.is_some()),
        reason => assert_eq!((reason, ending.winner), (Reason::Aborted, None)),
    }
}

pub fn stored(rig: &Rig, game: GameId) -> GameSummary {
    let top = |live| page(rig, live, None, Some(GameId(game.0 + 1)), 1).pop();
    let found = [true, false].into_iter().filter_map(top).find(|found| found.game == game);
    found.unwrap_or_else(|| panic!("game {game} was announced, but is not stored"))
}

pub fn is_stored(rig: &Rig, game: GameId, board: Board, result: Option<&GameOver>) {
    let stored = stored(rig, game);
    assert!(
        leads_to(board, stored.moves.board()),
        "a move of {game} was announced, but not stored"
    );
    if let Some(result) = result {
        assert_eq!((stored.moves, stored.ending()), (result.moves, Some(result.ending())));
    }
}

/// Everyone has left and every deadline has passed. Returns how each game ended.
pub fn closing_time(rig: &Rig, witness: &Witness) -> Vec<Reason> {
    assert!(rig.engine.manager.is_empty(), "something is left in memory");
    assert_eq!(page(rig, true, None, None, 1), [], "a game never ended");
    let games = all_pages(rig, None);
    assert!(
        games.iter().rev().map(|game| game.game.0).eq(1..=games.len() as u64),
        "a number is missing"
    );
    for (&game, &board) in &witness.boards {
        is_stored(rig, game, board, witness.results.get(&game));
    }

    let mut histories: BTreeMap<String, Vec<GameSummary>> = BTreeMap::new();
    let mut tallies: BTreeMap<String, [u64; 3]> = BTreeMap::new();
    for game in &games {
        is_legal(game.moves, game.ending().unwrap());
        let alone = game.x.name == game.o.name;
        let rated =
            game.x.rating.and(game.o.rating).is_some() && game.reason != Some(Reason::Aborted);
        for (mark, Profile { name, .. }) in [(Mark::X, &game.x), (Mark::O, &game.o)] {
            if !(alone && mark == Mark::O) {
                histories.entry(name.to_string()).or_default().push(game.clone());
            }
            if rated && !alone {
                let column = game.winner.map_or(1, |winner| if winner == mark { 0 } else { 2 });
                tallies.entry(name.to_string()).or_default()[column] += 1;
            }
        }
    }
    for (name, history) in &histories {
        assert_eq!(&all_pages(rig, Some(name)), history, "the links of {name} are wrong");
    }
    let mut everyone = LeaderboardQuery::default();
    everyone.limit = Some(1_000);
    let ServerMessage::Leaderboard { players, .. } = rig.ask(&Query::Leaderboard(everyone)) else {
        panic!("no leaderboard")
    };
    assert!(players.is_sorted_by(|a, b| a.rating >= b.rating));
    let listed =
        players.iter().map(|row| (row.name.to_string(), [row.wins, row.draws, row.losses]));
    assert_eq!(listed.collect::<BTreeMap<_, _>>(), tallies, "the results do not add up");

    let db = rusqlite::Connection::open(rig.database()).unwrap();
    assert!(!db.prepare("PRAGMA foreign_key_check").unwrap().exists([]).unwrap());
    games.iter().filter_map(|game| game.reason).collect()
}

fn all_pages(rig: &Rig, player: Option<&str>) -> Vec<GameSummary> {
    let mut games = Vec::<GameSummary>::new();
    loop {
        let next = page(rig, false, player, games.last().map(|game| game.game), 7);
        if next.is_empty() {
            return games;
        }
        games.extend(next);
    }
}

fn page(
    rig: &Rig,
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
    match rig.ask(&Query::Games(query)) {
        ServerMessage::Games { games, .. } => games,
        other => panic!("no page: {other:?}"),
    }
}

/// Every rating as it was last stored, through restarts and evictions.
#[derive(Default)]
pub struct Ratings(BTreeMap<PlayerId, Glicko2Rating>);

impl Ratings {
    /// A rating changes by rated games alone, and by just what Glicko-2 says.
    pub fn follow(&mut self, changes: &Changes) {
        let is_rated = |game: &&GameRecord| {
            let (x, o) = (game.seats.x, game.seats.o);
            let counts = game.ending.is_some_and(|ending| ending.reason != Reason::Aborted);
            counts && x.claimed && o.claimed && x.player != o.player
        };
        let rated: Vec<_> =
            changes.started.iter().chain(&changes.played).filter(is_rated).collect();
        let games_of = |id| -> Vec<_> {
            rated
                .iter()
                .filter_map(|game| Some((game, game.seats.find(|s| s.player == id)?)))
                .collect()
        };
        let old = |id| self.0.get(&id).copied().unwrap_or_default();
        for (id, stats) in &changes.stats {
            let expected = match games_of(*id)[..] {
                [] => old(*id),
                [(game, me)] if games_of(game.seats[me.other()].player).len() == 1 => {
                    let outcome = match game.ending.and_then(|ending| ending.winner) {
                        None => Outcomes::DRAW,
                        Some(winner) if winner == me => Outcomes::WIN,
                        Some(_) => Outcomes::LOSS,
                    };
                    let opponent = old(game.seats[me.other()].player);
                    glicko2(&old(*id), &opponent, &outcome, &Glicko2Config::new()).0
                }
                // The batch does not show in which order they ended.
                _ => continue,
            };
            assert!((stats.glicko.rating - expected.rating).abs() < 1e-6, "a rating is wrong");
        }
        self.0.extend(changes.stats.iter().map(|(id, stats)| (*id, stats.glicko)));
    }
}
