//! Fills the play-off's page. The page knows no rules: it is told each result.

use serde::Serialize;
use ttt_protocol::Square;
use ttt_protocol::internal::excerpt;

use crate::arena::standings::Standings;
use crate::arena::tournament::PlayedGame;
use crate::report::playoff::{Excluded, Playoff, RankRow};
use crate::wording;

/// `Results` in page.js.
#[derive(Serialize)]
struct PageData<'a> {
    standings: Vec<RankRow<'a>>,
    crosstable: Vec<Vec<Option<PointsForAndAgainst>>>,
    games: Vec<Replay<'a>>,
    excluded: Vec<Excluded>,
    partial: bool,
}

type PointsForAndAgainst = (f64, f64);

/// `Game` in page.js.
#[derive(Serialize)]
struct Replay<'a> {
    x: &'a str,
    o: &'a str,
    moves: Vec<usize>,
    line: Vec<usize>,
    result: String,
    forfeit: Option<String>,
}

pub fn playoff_page(playoff: &Playoff<'_>) -> serde_json::Result<String> {
    let data = serde_json::to_string(&PageData {
        standings: playoff.rows(),
        crosstable: crosstable(&playoff.standings),
        games: playoff.tournament.games.iter().map(|game| replay(playoff, game)).collect(),
        excluded: playoff.excluded(),
        partial: playoff.tournament.partial,
    })?;
    // Strangers' text goes in last, and without a `<` it cannot end its script element.
    Ok(include_str!("index.html")
        .replacen("/* STYLE */", include_str!("page.css"), 1)
        .replacen("/* SCRIPT */", include_str!("page.js"), 1)
        .replacen("/* RESULTS */", &data.replace('<', "\\u003c"), 1))
}

fn crosstable(standings: &Standings) -> Vec<Vec<Option<PointsForAndAgainst>>> {
    let cell =
        |one, other| standings.points_against(one, other).zip(standings.points_against(other, one));
    let row = |one| standings.rows.iter().map(|&other| cell(one, other)).collect();
    standings.rows.iter().copied().map(row).collect()
}

fn replay<'a>(playoff: &Playoff<'a>, game: &PlayedGame) -> Replay<'a> {
    let forfeit = forfeit(playoff, game);
    let mut result = wording::who_won(game.ending);
    if forfeit.is_some() {
        result.push_str(" by forfeit");
    }
    Replay {
        x: playoff.name(game.sides.x),
        o: playoff.name(game.sides.o),
        moves: game.moves.iter().copied().map(Square::index).collect(),
        line: game.moves.board().winning_squares().map(Square::index).collect(),
        result,
        forfeit,
    }
}

/// What the loser did, unless the game was played out.
fn forfeit(playoff: &Playoff<'_>, game: &PlayedGame) -> Option<String> {
    let loser = playoff.name(game.sides[game.ending.winner?.other()]);
    let what = wording::forfeit(game.ending.reason)?;
    Some(match &game.offence {
        Some(offence) => format!("{loser} {what} ({}).", excerpt(offence, 160)),
        None => format!("{loser} {what}."),
    })
}
