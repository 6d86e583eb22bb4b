//! The whole of a tournament, for `GET /api/tournaments/CODE`.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use tokio::sync::oneshot;
use tokio_util::bytes::Bytes;
use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyMoves, AnySquare};
use ttt_protocol::wire::{GameId, Problem, Reason, Tournament, TournamentStatus};

use crate::manager::{GameRecord, PlayerId};
use crate::store::StoredTournament;

/// Where the JSON goes, or why there is none.
pub(super) type ReportSender = oneshot::Sender<Result<Bytes, Problem>>;

#[derive(Serialize)]
struct Report<'a> {
    r#type: &'static str,
    #[serde(flatten)]
    tournament: Tournament,
    games: Vec<ReportedGame<'a>>,
}

#[derive(Serialize)]
struct ReportedGame<'a> {
    game: GameId,
    x: &'a str,
    o: &'a str,
    moves: AnyMoves,
    winner: Option<Mark>,
    reason: Option<Reason>,
    winning_squares: Vec<AnySquare>,
}

/// Until the end, only the manager knows who is `present`.
pub(super) fn report(stored: &StoredTournament, present: &[PlayerId]) -> Bytes {
    let mut record = stored.record.clone();
    if record.status() != TournamentStatus::Finished {
        for entrant in &mut record.entrants {
            entrant.is_present = present.contains(&entrant.player);
        }
    }
    let mut tournament = record.message();
    tournament.matches = record.scoreboard.matches(|seed| record.entrants[seed].name.clone());

    let names = record.entrants.iter().map(|entrant| (entrant.player, &entrant.name)).collect();
    let games = stored.games.iter().map(|game| reported(game, &names)).collect();
    let report = Report { r#type: "tournament", tournament, games };
    serde_json::to_vec(&report).expect("a report is plain data").into()
}

fn reported<'a>(game: &GameRecord, names: &HashMap<PlayerId, &'a Arc<str>>) -> ReportedGame<'a> {
    ReportedGame {
        game: game.id,
        x: names[&game.seats.x.player],
        o: names[&game.seats.o.player],
        moves: game.moves,
        winner: game.ending.and_then(|ending| ending.winner),
        reason: game.ending.map(|ending| ending.reason),
        winning_squares: game.moves.board().winning_squares(),
    }
}
