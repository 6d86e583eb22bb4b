//! Fills the play-off's page. The page knows no rules: it is told each result.

use serde::Serialize;
use ttt_protocol::Square;
use ttt_protocol::internal::excerpt;

use crate::arena::standings::Standings;
use crate::arena::tournament::PlayedGame;
use crate::report::tournament_report::{Excluded, RankRow, TournamentReport};
use crate::wording;

/// page.js has this type, and those in it, under the same names.
#[derive(Serialize)]
struct PageData<'a> {
    standings: Vec<RankRow<'a>>,
    crosstable: Vec<Vec<Option<PointsForAndAgainst>>>,
    games: Vec<Replay<'a>>,
    excluded: Vec<Excluded>,
    partial: bool,
}

type PointsForAndAgainst = (f64, f64);

#[derive(Serialize)]
struct Replay<'a> {
    x: &'a str,
    o: &'a str,
    moves: Vec<usize>,
    line: Vec<usize>,
    result: String,
    forfeit: Option<String>,
}

pub fn tournament_page(report: &TournamentReport<'_>) -> serde_json::Result<String> {
    let data = serde_json::to_string(&PageData {
        standings: report.rows(),
        crosstable: crosstable(&report.standings),
        games: report.tournament.games.iter().map(|game| replay(report, game)).collect(),
        excluded: report.excluded(),
        partial: report.tournament.partial,
    })?;
    // Strangers' text goes in last, and without a `<` it cannot end its script element.
    Ok(include_str!("index.html")
        .replacen("/* STYLE */", include_str!("page.css"), 1)
        .replacen("/* SCRIPT */", include_str!("page.js"), 1)
        .replacen("/* RESULTS */", &data.replace('<', "\\u003c"), 1))
}

fn crosstable(standings: &Standings) -> Vec<Vec<Option<PointsForAndAgainst>>> {
    let mut table = Vec::new();
    for &one in &standings.rows {
        let mut row = Vec::new();
        for &other in &standings.rows {
            let points_for = standings.points_against(one, other);
            let points_against = standings.points_against(other, one);
            row.push(points_for.zip(points_against));
        }
        table.push(row);
    }
    table
}

fn replay<'a>(report: &TournamentReport<'a>, game: &PlayedGame) -> Replay<'a> {
    let forfeit = forfeit(report, game);
    let mut result = wording::who_won(game.ending);
    if forfeit.is_some() {
        result.push_str(" by forfeit");
    }
    Replay {
        x: report.name(game.sides.x),
        o: report.name(game.sides.o),
        moves: game.moves.iter().copied().map(Square::index).collect(),
        line: game.moves.board().winning_squares().map(Square::index).collect(),
        result,
        forfeit,
    }
}

/// What the loser did, unless the game was played out.
fn forfeit(report: &TournamentReport<'_>, game: &PlayedGame) -> Option<String> {
    let loser = report.name(game.sides[game.ending.winner?.other()]);
    let what = wording::forfeit(game.ending.reason)?;
    Some(match &game.offence {
        Some(offence) => format!("{loser} {what} ({}).", excerpt(offence, 160)),
        None => format!("{loser} {what}."),
    })
}
