//! A server's games, leaderboard and standings, as tables.

use serde_json::Value;
use ttt_protocol::internal::AnyGameSummary;
use ttt_protocol::wire::{Placing, Standing};

use super::text_table::{Cell, TextTable};
use crate::{tournament_words, wording};

/// A row of one of the server's lists.
pub trait Listed: Sized {
    /// What to say in place of an empty table.
    const NONE: &str;

    fn for_people(rows: &[Self]) -> String;

    /// A word is taken from the rows `as_sent`, since a later server may know more words.
    fn for_spreadsheet(rows: &[Self], as_sent: &[Value]) -> TextTable;
}

impl Listed for AnyGameSummary {
    const NONE: &str = "There are no such games.";

    fn for_people(games: &[Self]) -> String {
        let row = |game: &Self| {
            vec![
                Cell::number(game.game),
                Cell::text(game.started_at.get(..16).unwrap_or_default().replace('T', " ")),
                Cell::text(&game.x.name),
                Cell::text(&game.o.name),
                Cell::text(game.ending().map_or("running".into(), wording::ending)),
            ]
        };
        TextTable::new(["game", "started (UTC)", "X", "O", "result"], games.iter().map(row))
            .to_text()
    }

    fn for_spreadsheet(games: &[Self], as_sent: &[Value]) -> TextTable {
        let row = |(game, as_sent): (&Self, &Value)| {
            vec![
                Cell::number(game.game),
                Cell::text(&game.x.name),
                Cell::text(&game.o.name),
                Cell::text(game.moves),
                game.winner.map_or(Cell::text(""), |winner| Cell::number(winner.number())),
                word(&as_sent["reason"]),
                Cell::text(&game.started_at),
            ]
        };
        let header = ["game", "x", "o", "moves", "winner", "reason", "started_at"];
        TextTable::new(header, games.iter().zip(as_sent).map(row))
    }
}

impl Listed for Standing {
    const NONE: &str = "Nobody has played a rated game yet.";

    fn for_people(players: &[Self]) -> String {
        let row = |(rank, player): (u32, &Self)| {
            let head = [
                Cell::number(rank),
                Cell::text(&player.name),
                Cell::text(player.kind),
                Cell::text(wording::rating(player.rating, player.provisional)),
            ];
            head.into_iter().chain(results(player)).collect()
        };
        let header = ["rank", "name", "kind", "rating", "wins", "draws", "losses"];
        let mut text = TextTable::new(header, (1..).zip(players).map(row)).to_text();
        if players.iter().any(|player| player.provisional) {
            text.push_str(
                "\n\n? marks a provisional rating: it is still uncertain, and is listed after the \
                 others.",
            );
        }
        text
    }

    fn for_spreadsheet(players: &[Self], as_sent: &[Value]) -> TextTable {
        let row = |(player, as_sent): (&Self, &Value)| {
            let head = [
                Cell::text(&player.name),
                word(&as_sent["kind"]),
                Cell::number(player.rating),
                Cell::number(player.deviation),
                Cell::text(player.provisional),
            ];
            head.into_iter().chain(results(player)).collect()
        };
        let header =
            ["name", "kind", "rating", "deviation", "provisional", "wins", "draws", "losses"];
        TextTable::new(header, players.iter().zip(as_sent).map(row))
    }
}

impl Listed for Placing {
    const NONE: &str = "Nobody has joined that tournament.";

    fn for_people(rows: &[Self]) -> String {
        let row = |row: &Self| {
            vec![
                Cell::number(row.rank),
                Cell::text(&row.name),
                Cell::number(wording::points(row.points.halves())),
                Cell::number(row.wins),
                Cell::number(row.draws),
                Cell::number(row.losses),
                Cell::text(row.tie_break.map_or("", tournament_words::tie_break)),
                Cell::text(tournament_words::remark(row)),
            ]
        };
        let header = ["rank", "name", "points", "wins", "draws", "losses", "ahead by", "note"];
        TextTable::new(header, rows.iter().map(row)).to_text()
    }

    fn for_spreadsheet(rows: &[Self], as_sent: &[Value]) -> TextTable {
        let row = |(row, as_sent): (&Self, &Value)| {
            vec![
                Cell::number(row.rank),
                Cell::text(&row.name),
                word(&as_sent["kind"]),
                Cell::number(f64::from(row.points.halves()) / 2.0),
                Cell::number(row.wins),
                Cell::number(row.draws),
                Cell::number(row.losses),
                Cell::number(row.time_ms),
                Cell::text(row.present),
            ]
        };
        let header =
            ["rank", "name", "kind", "points", "wins", "draws", "losses", "time_ms", "present"];
        TextTable::new(header, rows.iter().zip(as_sent).map(row))
    }
}

fn word(value: &Value) -> Cell {
    Cell::text(value.as_str().unwrap_or_default())
}

fn results(player: &Standing) -> [Cell; 3] {
    [player.wins, player.draws, player.losses].map(Cell::number)
}
