//! The play-off as one HTML file for a projector. The page knows no rules: it is told each result.

use serde::Serialize;
use ttt_protocol::Square;
use ttt_protocol::internal::excerpt;

use super::playoff::{Excluded, Playoff, Row};
use crate::arena::standings::StandingsRow;
use crate::arena::tournament::PlayedGame;
use crate::wording;

pub(super) const OPENING: &str = "<!doctype html>\n<!-- Written by ttt-client tournament. -->";

/// `Results` in page.js.
#[derive(Serialize)]
struct Results<'a> {
    standings: Vec<Row<'a>>,
    crosstable: Vec<Vec<Option<(f64, f64)>>>,
    games: Vec<Game<'a>>,
    excluded: Vec<Excluded>,
    partial: bool,
}

#[derive(Serialize)]
struct Game<'a> {
    x: &'a str,
    o: &'a str,
    moves: Vec<usize>,
    line: Vec<usize>,
    result: String,
    forfeit: Option<String>,
}

impl Playoff<'_> {
    pub fn page(&self) -> serde_json::Result<String> {
        let Self { standings, tournament } = self;
        let against = |&one: &StandingsRow| {
            let score = |&other| {
                standings.points_against(one, other).zip(standings.points_against(other, one))
            };
            standings.rows.iter().map(score).collect()
        };
        let results = serde_json::to_string(&Results {
            standings: self.rows(),
            crosstable: standings.rows.iter().map(against).collect(),
            games: tournament.games.iter().map(|game| self.replay(game)).collect(),
            excluded: self.excluded(),
            partial: tournament.partial,
        })?;
        // Strangers' text goes in last, and without a `<` it cannot end its script element.
        Ok(include_str!("index.html")
            .replacen("/* STYLE */", include_str!("page.css"), 1)
            .replacen("/* SCRIPT */", include_str!("page.js"), 1)
            .replacen("/* RESULTS */", &results.replace('<', "\\u003c"), 1))
    }

    fn replay(&self, game: &PlayedGame) -> Game<'_> {
        let forfeit = self.forfeit(game);
        let mut result = wording::who_won(game.ending);
        if forfeit.is_some() {
            result.push_str(" by forfeit");
        }
        Game {
            x: self.name(game.sides.x),
            o: self.name(game.sides.o),
            moves: game.moves.iter().copied().map(Square::index).collect(),
            line: game.moves.board().winning_squares().map(Square::index).collect(),
            result,
            forfeit,
        }
    }

    /// What the loser did, unless the game was played out.
    fn forfeit(&self, game: &PlayedGame) -> Option<String> {
        let loser = self.name(game.sides[game.ending.winner?.other()]);
        let what = wording::forfeit(game.ending.reason)?;
        Some(match &game.offence {
            Some(offence) => format!("{loser} {what} ({}).", excerpt(offence, 160)),
            None => format!("{loser} {what}."),
        })
    }
}
