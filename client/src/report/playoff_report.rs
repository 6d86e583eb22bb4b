//! A play-off's results as text, JSON and CSV.

use serde::Serialize;
use ttt_protocol::internal::excerpt;
use ttt_protocol::wire::Match;

use super::forfeits::forfeit_lines;
use super::game_row::GameRow;
use super::prose::counted;
use super::text_table::{Cell, TextTable};
use crate::arena::Entry;
use crate::arena::local_game::PlayedGame;
use crate::arena::playoff_results::PlayoffResults;
use crate::arena::standings::{Standings, StandingsRow};
use crate::console::BOLD;
use crate::escape::{escape, to_safe_json};
use crate::player::PlayerError;

pub struct PlayoffReport<'a> {
    pub(super) results: &'a PlayoffResults,
    pub(super) standings: Standings,
}

/// The JSON output. Its fields are promised.
#[derive(Serialize)]
struct PlayoffJson<'a> {
    standings: Vec<RankRow<'a>>,
    games: Vec<GameRow<'a>>,
    /// Only in a knock-out.
    #[serde(skip_serializing_if = "Option::is_none")]
    matches: Option<Vec<Match>>,
    excluded: Vec<Excluded>,
    partial: bool,
}

#[derive(Serialize)]
pub(super) struct RankRow<'a> {
    rank: usize,
    player: &'a str,
    points: f64,
    wins: u32,
    draws: u32,
    losses: u32,
}

#[derive(Serialize)]
struct Excluded {
    file: String,
    error: String,
    /// Only for a student of a class.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<String>,
}

impl<'a> PlayoffReport<'a> {
    pub fn new(results: &'a PlayoffResults) -> Self {
        let games = results.games.iter().map(|game| (game.sides, game.ending.winner));
        let mut standings = Standings::new(results.entrants.len(), games);
        if let Some(knockout) = &results.knockout {
            standings.reorder(&knockout.order());
        }
        Self { results, standings }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let game = |&PlayedGame { sides, moves, ending, .. }| {
            GameRow::new(self.name(sides.x), self.name(sides.o), moves, ending)
        };
        to_safe_json(&PlayoffJson {
            standings: self.rows(),
            games: self.results.games.iter().map(game).collect(),
            matches: self.matches(),
            excluded: self.excluded(),
            partial: self.results.partial,
        })
    }

    pub fn standings_csv(&self) -> anyhow::Result<String> {
        let rows = self.rows().into_iter().map(|row| {
            let mut cells = row.cells();
            cells.push(Cell::text(self.results.partial));
            cells
        });
        let header = ["rank", "player", "points", "wins", "draws", "losses", "partial"];
        TextTable::new(header, rows).to_csv()
    }

    pub fn games_csv(&self) -> anyhow::Result<String> {
        let rows = self.results.games.iter().map(|game| {
            let winner = game.ending.winner.map(|winner| winner.number().to_string());
            vec![
                Cell::text(self.name(game.sides.x)),
                Cell::text(self.name(game.sides.o)),
                Cell::text(game.moves),
                Cell::number(winner.unwrap_or_default()),
                Cell::text(game.ending.reason),
                Cell::text(game.offence.as_deref().unwrap_or_default()),
            ]
        });
        TextTable::new(["x", "o", "moves", "winner", "reason", "forfeit"], rows).to_csv()
    }

    pub fn text(&self) -> String {
        let header = ["Rank", "Player", "Points", "Won", "Drawn", "Lost"];
        let standings = TextTable::new(header, self.rows().iter().map(RankRow::cells));
        let excluded: Vec<String> = self.excluded().iter().map(Excluded::line).collect();
        let who_met_whom = match self.matches() {
            Some(matches) => ("Matches", matches_table(&matches).to_text()),
            None => ("Points of each row against each column", self.crosstable().to_text()),
        };
        let mut parts = Vec::new();
        for (title, body) in [
            ("Standings", standings.to_text()),
            who_met_whom,
            ("Forfeits", self.forfeits().join("\n")),
            ("Did not load", excluded.join("\n")),
        ] {
            if !body.is_empty() {
                parts.push(format!("{BOLD}{title}{BOLD:#}\n{body}"));
            }
        }
        if self.results.partial {
            let games = counted(self.results.games.len(), "game");
            parts.push(format!("These results are partial: the run was stopped after {games}."));
        }
        parts.join("\n\n")
    }

    pub(super) fn name(&self, entrant: usize) -> &'a str {
        &self.results.entrants[entrant].name
    }

    pub(super) fn rows(&self) -> Vec<RankRow<'a>> {
        let row = |&standing: &StandingsRow| {
            let StandingsRow { rank, entrant, wins, draws, losses } = standing;
            RankRow {
                rank,
                player: self.name(entrant),
                points: standing.points(),
                wins,
                draws,
                losses,
            }
        };
        self.standings.rows.iter().map(row).collect()
    }

    fn excluded(&self) -> Vec<Excluded> {
        let excluded = |(entry, error): &(Entry, PlayerError)| Excluded {
            file: entry.to_string(),
            error: error.to_string(),
            player: entry.student().map(|student| student.name().to_owned()),
        };
        self.results.excluded.iter().map(excluded).collect()
    }

    /// Those of a knock-out.
    pub(super) fn matches(&self) -> Option<Vec<Match>> {
        let knockout = self.results.knockout.as_ref()?;
        Some(knockout.scoreboard.matches(|seed| self.name(knockout.entrants[seed]).into()))
    }

    fn crosstable(&self) -> TextTable {
        let mut header = vec![String::new(), "Player".into()];
        let mut rows = Vec::new();
        for (number, &one) in (1..).zip(&self.standings.rows) {
            header.push(number.to_string());
            let mut cells =
                vec![Cell::number(number), Cell::text(excerpt(self.name(one.entrant), 24))];
            for &other in &self.standings.rows {
                cells.push(match self.standings.points_against(one, other) {
                    Some(points) => Cell::number(points),
                    None => Cell::number("-"),
                });
            }
            rows.push(cells);
        }
        TextTable::new(header, rows)
    }

    pub(super) fn forfeits(&self) -> Vec<String> {
        forfeit_lines(&self.results.games, |entrant| self.name(entrant))
    }
}

fn matches_table(matches: &[Match]) -> TextTable {
    let row = |one: &Match| {
        let (first, second) = &one.players;
        let [of_first, of_second] = one.points.map(|points| f64::from(points.halves()) / 2.0);
        let winner = one.winner.as_deref().unwrap_or_default();
        vec![
            Cell::number(one.round),
            Cell::text(first),
            Cell::text(if second.is_some() {
                format!("{of_first}–{of_second}")
            } else {
                "bye".into()
            }),
            Cell::text(second.as_deref().unwrap_or_default()),
            Cell::text(if one.tie_break.is_some() {
                format!("{winner}, by lot")
            } else {
                winner.into()
            }),
        ]
    };
    TextTable::new(["Round", "Player", "Score", "Opponent", "Winner"], matches.iter().map(row))
}

impl RankRow<'_> {
    fn cells(&self) -> Vec<Cell> {
        vec![
            Cell::number(self.rank),
            Cell::text(self.player),
            Cell::number(self.points),
            Cell::number(self.wins),
            Cell::number(self.draws),
            Cell::number(self.losses),
        ]
    }
}

impl Excluded {
    fn line(&self) -> String {
        let first_line = self.error.lines().next().unwrap_or_default();
        format!(
            "{}: {}",
            escape(self.player.as_ref().unwrap_or(&self.file)),
            excerpt(first_line, 200)
        )
    }
}
