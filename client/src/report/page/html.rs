//! Fills the play-off's page. The page knows no rules: it is told each result.

use serde::Serialize;

use super::games::PackedGames;
use crate::arena::standings::Standings;
use crate::report::tournament_report::{Excluded, RankRow, TournamentReport};

/// page.js has this type, and those in it, under the same names.
#[derive(Serialize)]
struct PageData<'a> {
    standings: Vec<RankRow<'a>>,
    crosstable: Vec<Vec<Option<PointsForAndAgainst>>>,
    games: PackedGames<'a>,
    excluded: Vec<Excluded>,
    partial: bool,
}

type PointsForAndAgainst = (f64, f64);

pub fn tournament_page(report: &TournamentReport<'_>) -> serde_json::Result<String> {
    let names = report.tournament.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    let data = serde_json::to_string(&PageData {
        standings: report.rows(),
        crosstable: crosstable(&report.standings),
        games: PackedGames::new(names, &report.tournament.games),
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
