//! The one wording of tournaments, for hosts, entrants and reports.

use ttt_protocol::wire::{
    Entry, Match, Placing, Points, System, TieBreak, Tournament, TournamentStatus, Variant,
};

use crate::escape::escape;
use crate::wording;

pub fn system(system: System) -> &'static str {
    match system {
        System::RoundRobin => "Round robin",
        System::Swiss => "Swiss",
        System::Knockout => "Knock-out",
        _ => "Tournament",
    }
}

/// Its title, or else its system and code.
pub fn title(tournament: &Tournament) -> String {
    if tournament.title.is_empty() {
        format!("{} {}", system(tournament.system), escape(&tournament.tournament))
    } else {
        escape(&tournament.title)
    }
}

/// Like `, to play Ultimate tic-tac-toe`, and nothing for the classic game.
pub fn to_play(variant: Variant) -> String {
    wording::unusual_game(variant).map_or(String::new(), |game| format!(", to play {game}"))
}

/// Why a player stands above the next, who is level on points.
pub fn tie_break(tie_break: TieBreak) -> &'static str {
    match tie_break {
        TieBreak::Opponents => "stronger opponents",
        TieBreak::Wins => "more wins",
        TieBreak::Time => "quicker moves",
        TieBreak::Seed => "the higher seed",
        _ => "a tie-break",
    }
}

/// What there is to say of a row beside its numbers.
pub fn remark(row: &Placing) -> &'static str {
    if row.left {
        "left"
    } else if row.out {
        "out"
    } else if row.present {
        ""
    } else {
        "away"
    }
}

/// Like `2½ points`.
pub fn points(points: Points) -> String {
    let unit = if matches!(points.halves(), 1 | 2) { "point" } else { "points" };
    format!("{} {unit}", wording::points(points.halves()))
}

/// What an entrant of this `name` is told of its entry.
pub fn entry(entry: &Entry, name: &str) -> String {
    let Entry { round, rounds, entrants, .. } = entry;
    let name = escape(name);
    let code = escape(&entry.tournament);
    let Some(rank) = entry.rank.filter(|_| entry.status != TournamentStatus::Left) else {
        return format!(
            "{name} has no more games in tournament {code}: its host has removed the name, or it \
             has left for good. A game that was running counts as resigned."
        );
    };
    let standing = format!("rank {rank} of {entrants}, with {}", points(entry.points));
    match entry.status {
        TournamentStatus::Open => {
            format!("{name} has joined tournament {code}{}.", to_play(entry.variant))
        }
        TournamentStatus::Finished if *round == 0 => {
            format!("Tournament {code} was ended before it began.")
        }
        TournamentStatus::Finished if rank == 1 => {
            format!("The tournament is over. {name} is the champion: {standing}.")
        }
        TournamentStatus::Finished => format!("The tournament is over. {name} has {standing}."),
        _ if entry.out => format!("Round {round} of {rounds}: {name} is out, and has {standing}."),
        _ => format!("Round {round} of {rounds}: {name} has {standing}."),
    }
}

/// What happens next for the entrant `name`, who is between two games.
pub fn outlook(tournament: &Tournament, name: &str) -> String {
    let own_row = tournament.standings.iter().find(|row| &*row.name == name);
    let own_match = tournament.matches.iter().find(|one| {
        let (first, second) = &one.players;
        &**first == name || second.as_deref() == Some(name)
    });
    let Tournament { round, rounds, .. } = tournament;
    if tournament.status == TournamentStatus::Open {
        return format!("The games start when {} begins them.", escape(&tournament.host));
    }
    if own_row.is_some_and(|row| row.out) {
        return "You are out. Stay to hear your rank, or quit.".into();
    }
    if tournament.paused {
        return "No game begins until half of the entrants are back.".into();
    }
    let Some(own) = own_match else { return String::new() };
    if own.done {
        let what = if own.players.1.is_some() { "Your match is over." } else { "You have a bye." };
        let next = if round == rounds { "The final ranks" } else { "The next round" };
        let verb = if round == rounds { "follow" } else { "follows" };
        return format!("{what} {next} {verb} when all have played.");
    }
    let opponent = opponent_in(own, name);
    let is_away = tournament.standings.iter().any(|row| &*row.name == opponent && !row.present);
    let opponent = escape(opponent);
    if is_away {
        format!("Round {round} of {rounds}: {opponent} is away, and forfeits unless back soon.")
    } else if own.points.iter().all(|points| points.halves() == 0) {
        format!("Round {round} of {rounds}: you play {opponent} in a moment.")
    } else {
        format!("You play {opponent} again in a moment, with sides swapped.")
    }
}

/// Who has won a finished tournament, and by what if that was close.
pub fn champion(tournament: &Tournament) -> String {
    let Some(first) = tournament.standings.first().filter(|_| tournament.round > 0) else {
        return "The tournament was ended before it began.".into();
    };
    let of_final = tournament.matches.first().and_then(|one| one.tie_break);
    let decided_by = first.tie_break.or(of_final.filter(|_| tournament.matches.len() == 1));
    let how = decided_by.map_or(String::new(), |how| format!(", by {}", tie_break(how)));
    let Tournament { round, rounds, matches, .. } = tournament;
    let is_whole = round == rounds && matches.iter().all(|one| one.done);
    let when = if is_whole {
        String::new()
    } else {
        format!(" It was ended in round {round} of {rounds}.")
    };
    format!("{} is the champion, with {}{how}.{when}", escape(&first.name), points(first.points))
}

fn opponent_in<'a>(own: &'a Match, name: &str) -> &'a str {
    match &own.players {
        (first, Some(second)) if &**first == name => second,
        (first, _) => first,
    }
}
