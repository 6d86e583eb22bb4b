//! What an entrant sees between games: what happens next, and the standings.

use ttt_protocol::wire::{Placing, TournamentStatus};

use crate::escape::escape;
use crate::online::Session;
use crate::screen::scene::{Body, StandingsRow, StatusText, Tone};
use crate::{tournament_words, wording};

/// For the top of the screen.
pub(super) fn place(session: &Session) -> Option<String> {
    let tournament = session.tournament()?;
    let title = tournament_words::title(tournament);
    let own = tournament.standings.iter().find(|row| &*row.name == session.name());
    Some(match own.filter(|_| tournament.status != TournamentStatus::Open) {
        Some(own) if own.out => format!("out · {title}"),
        Some(own) => format!(
            "round {} of {} · rank {} of {} · {title}",
            tournament.round,
            tournament.rounds,
            own.rank,
            tournament.standings.len()
        ),
        None => title,
    })
}

pub(super) fn outlook(session: &Session) -> String {
    let tournament = session.tournament();
    tournament
        .map_or(String::new(), |tournament| tournament_words::outlook(tournament, session.name()))
}

pub(super) fn status(session: &Session) -> StatusText {
    let Some(tournament) = session.tournament() else {
        return StatusText::new(Tone::Neutral, "Joining…", "");
    };
    let to_play = tournament_words::to_play(tournament.variant);
    let detail = format!("You have joined as {}{to_play}.", escape(session.name()));
    let mut status = StatusText::new(Tone::Neutral, tournament_words::title(tournament), detail);
    status.prompt = outlook(session);
    status
}

pub(super) fn standings(session: &Session) -> Body {
    let Some(tournament) = session.tournament() else { return Body::Standings(Vec::new()) };
    let has_begun = tournament.status != TournamentStatus::Open;
    let row = |row: &Placing| StandingsRow {
        rank: row.rank,
        name: escape(&row.name),
        points: if has_begun { wording::points(row.points.halves()) } else { String::new() },
        remark: tournament_words::remark(row),
        is_own: &*row.name == session.name(),
    };
    Body::Standings(tournament.standings.iter().map(row).collect())
}
