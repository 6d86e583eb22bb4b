//! A comparison as text and JSON, from the first player's view.

use std::collections::HashSet;

use serde::Serialize;
use ttt_protocol::Mark;
use ttt_protocol::internal::AnyMoves;
use ttt_protocol::wire::Reason;

use super::forfeits::forfeit_lines;
use super::prose::{counted, thousands, wrapped};
use super::text_table::{Cell, TextTable};
use crate::arena::comparison::Comparison;
use crate::arena::local_game::PlayedGame;
use crate::arena::strength::{Conclusion, Strength};
use crate::console::BOLD;
use crate::escape::{escape, to_safe_json};
use crate::wording;

const MOST_LOST_GAMES: usize = 5;

pub struct ComparisonReport<'a> {
    names: &'a [String; 2],
    games: &'a [PlayedGame],
    strength: Strength,
}

/// The JSON output. Its fields are promised.
#[derive(Serialize)]
struct ComparisonJson<'a> {
    players: &'a [String; 2],
    games: usize,
    #[serde(flatten)]
    tally: Tally,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    verdict: Conclusion,
    lost: Vec<LostGame<'a>>,
}

#[derive(Default, Serialize)]
struct Tally {
    wins: usize,
    draws: usize,
    losses: usize,
}

#[derive(Serialize)]
struct LostGame<'a> {
    x: &'a str,
    o: &'a str,
    moves: AnyMoves,
    reason: Reason,
}

impl<'a> ComparisonReport<'a> {
    /// The comparison must have a pair of games.
    pub fn new(Comparison { names, pairs, .. }: &'a Comparison) -> Self {
        Self { names, games: pairs.as_flattened(), strength: Strength::of(pairs) }
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let lost_game = |game: &PlayedGame| LostGame {
            x: &self.names[game.sides.x],
            o: &self.names[game.sides.o],
            moves: game.moves,
            reason: game.ending.reason,
        };
        to_safe_json(&ComparisonJson {
            players: self.names,
            games: self.games.len(),
            tally: self.tally(&Mark::ALL),
            elo: self.strength.elo,
            elo_low: self.strength.elo_low,
            elo_high: self.strength.elo_high,
            verdict: self.strength.conclusion(),
            lost: self.shortest_lost_games().into_iter().map(lost_game).collect(),
        })
    }

    pub fn text(&self) -> String {
        let mut parts = vec![
            self.table().to_text(),
            format!("{}\n{BOLD}{}{BOLD:#}", self.elo_line(), wrapped(&self.verdict())),
        ];
        parts.extend(self.repeats().as_deref().map(wrapped));
        let lost: Vec<_> = self.shortest_lost_games().into_iter().map(|it| self.line(it)).collect();
        let lost_title = format!("The shortest games that {} lost", escape(&self.names[0]));
        for (title, lines) in [("Forfeits", self.forfeits()), (&lost_title, lost)] {
            if !lines.is_empty() {
                parts.push(format!("{BOLD}{title}{BOLD:#}\n{}", lines.join("\n")));
            }
        }
        parts.join("\n\n")
    }

    pub fn forfeits(&self) -> Vec<String> {
        forfeit_lines(self.games, |place| &self.names[place])
    }

    /// Of the games in which the first player had one of these sides.
    fn tally(&self, sides: &[Mark]) -> Tally {
        let mut tally = Tally::default();
        for game in self.games.iter().filter(|game| sides.contains(&own_side(game))) {
            match game.ending.winner {
                Some(winner) if winner == own_side(game) => tally.wins += 1,
                Some(_) => tally.losses += 1,
                None => tally.draws += 1,
            }
        }
        tally
    }

    fn shortest_lost_games(&self) -> Vec<&'a PlayedGame> {
        let is_lost = |game: &&PlayedGame| game.ending.winner == Some(own_side(game).other());
        let mut lost: Vec<_> = self.games.iter().filter(is_lost).collect();
        lost.sort_by_key(|game| game.moves.len());
        let mut seen = HashSet::new();
        lost.into_iter().filter(|game| seen.insert(game.moves)).take(MOST_LOST_GAMES).collect()
    }

    fn table(&self) -> TextTable {
        let row = |label, sides: &[Mark]| {
            let Tally { wins, draws, losses } = self.tally(sides);
            let numbers = [wins, draws, losses].map(|count| Cell::number(thousands(count)));
            [Cell::text(label)].into_iter().chain(numbers).collect()
        };
        let [first, second] = self.names;
        TextTable::new(
            [&format!("{first} against {second}"), "Won", "Drawn", "Lost"],
            [row("As X", &[Mark::X]), row("As O", &[Mark::O]), row("In all", &Mark::ALL)],
        )
    }

    fn elo_line(&self) -> String {
        let Strength { elo, elo_low, elo_high, .. } = self.strength;
        let estimate = elo.map_or("no figure, since one player has all the points".into(), signed);
        let interval = match (elo_low.map(signed), elo_high.map(signed)) {
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more"),
            (None, Some(high)) => format!("{high} or less"),
            (None, None) => "no bounds".into(),
        };
        format!("Difference in Elo: {estimate} (95% interval: {interval})")
    }

    fn verdict(&self) -> String {
        let [first, second] = self.names.each_ref().map(|name| escape(name));
        match self.strength.conclusion() {
            Conclusion::Stronger => format!("{first} is stronger than {second}."),
            Conclusion::Weaker => format!("{first} is weaker than {second}."),
            Conclusion::Unclear => {
                format!(
                    "It is unclear which is stronger after {}.",
                    counted(self.games.len(), "game")
                )
            }
        }
    }

    fn repeats(&self) -> Option<String> {
        let pairs = self.games.len() / 2;
        let repeated = pairs - self.strength.distinct_pairs;
        (repeated > 0).then(|| {
            format!(
                "{} of the {} of games only repeated the moves of another, and added no confidence.",
                thousands(repeated),
                counted(pairs, "pair")
            )
        })
    }

    /// It is worded as `match` words it.
    fn line(&self, game: &PlayedGame) -> String {
        let names = game.sides.map(|place| escape(&self.names[place]));
        format!("{}. X {}, O {}: {}", wording::ending(game.ending), names.x, names.o, game.moves)
    }
}

/// The first player's side.
fn own_side(game: &PlayedGame) -> Mark {
    if game.sides.x == 0 { Mark::X } else { Mark::O }
}

fn signed(elo: f64) -> String {
    format!("{elo:+.0}")
}
