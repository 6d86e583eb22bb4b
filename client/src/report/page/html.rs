//! Fills the play-off's page. The page knows no rules: it is told each result.

use std::path::{self, MAIN_SEPARATOR};

use serde::Serialize;
use ttt_protocol::internal::show;
use ttt_protocol::wire::Variant;

use super::games::PackedGames;
use super::rounds::Rounds;
use crate::arena::Entry;
use crate::arena::standings::Standings;
use crate::player::PlayerError;
use crate::report::playoff_report::{PlayoffReport, RankRow};

/// `results.js` has this type, and those in it, under the same names.
#[derive(Serialize)]
struct PageData<'a> {
    variant: Variant,
    standings: Vec<RankRow<'a>>,
    crosstable: Vec<Vec<Option<PointsForAndAgainst>>>,
    games: PackedGames<'a>,
    rounds: Rounds,
    forfeits: Vec<String>,
    excluded: Vec<String>,
    partial: bool,
}

type PointsForAndAgainst = (f64, f64);

/// Each after those that it imports.
const SCRIPTS: [&str; 4] = [
    include_str!("results.js"),
    include_str!("replay.js"),
    include_str!("tables.js"),
    include_str!("page.js"),
];

pub fn playoff_page(report: &PlayoffReport<'_>) -> serde_json::Result<String> {
    let results = report.results;
    let names = results.entrants.iter().map(|entrant| entrant.name.as_str()).collect();
    let data = serde_json::to_string(&PageData {
        variant: results.variant,
        standings: report.rows(),
        crosstable: crosstable(&report.standings),
        games: PackedGames::new(names, &results.games),
        rounds: Rounds::of(results),
        forfeits: report.forfeits(),
        excluded: results.excluded.iter().map(without_paths).collect(),
        partial: results.partial,
    })?;
    // Strangers' text goes in last, and without a `<` it cannot end its script element.
    Ok(include_str!("index.html")
        .replacen("/* STYLE */", &[include_str!("page.css"), show::STYLE.1].concat(), 1)
        .replacen("/* SCRIPT */", &one_script(), 1)
        .replacen("/* RESULTS */", &data.replace('<', "\\u003c"), 1))
}

/// A page that is opened from a file can import nothing. So its modules are joined, and each
/// `import` must stand on one line.
fn one_script() -> String {
    let scripts = show::SCRIPTS.map(|(_, text)| text).into_iter().chain(SCRIPTS);
    let lines = scripts.flat_map(str::lines).filter(|line| !line.starts_with("import "));
    lines.collect::<Vec<_>>().join("\n")
}

/// Who did not load, and why. The room is not shown where the teacher keeps the files.
fn without_paths((entry, error): &(Entry, PlayerError)) -> String {
    let mut why = error.to_string();
    let given = entry.path().and_then(|path| path.parent());
    let absolute = given.and_then(|folder| path::absolute(folder).ok());
    for folder in [absolute.as_deref(), given].into_iter().flatten() {
        if folder.parent().is_some() {
            why = why.replace(&format!("{}{MAIN_SEPARATOR}", folder.display()), "");
        }
    }
    format!("{}: {why}", entry.name())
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
