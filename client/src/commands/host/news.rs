//! What a host is told: how to join, who has, and how the tournament stands.

use std::io;

use ttt_protocol::wire::{Placing, Tournament, TournamentStatus};

use crate::console::{self, BOLD, print_line};
use crate::escape::{escape, escape_json};
use crate::online::Address;
use crate::report::Listed;
use crate::{tournament_words, wording};

/// Until the end, the standings are cut to this, so that they stay in view.
const LEADERS: usize = 10;

/// The matches that a round waits for are named once they are this few.
const NAMED_MATCHES: usize = 5;

pub struct News {
    address: Address,
    json: bool,
    begins_with: Option<usize>,
}

impl News {
    pub fn new(address: Address, json: bool, begins_with: Option<usize>) -> Self {
        Self { address, json, begins_with }
    }

    /// Tells what has changed since `before`. The tournament has come as `line`.
    pub fn tell(
        &self,
        before: Option<&Tournament>,
        now: &Tournament,
        line: &str,
    ) -> io::Result<()> {
        if self.json {
            if before.is_none() && now.status == TournamentStatus::Open {
                console::note(self.how_to_join(now));
            }
            return print_line(escape_json(line));
        }
        match now.status {
            TournamentStatus::Open => {
                if before.is_none() {
                    print_line(self.how_to_join(now))?;
                }
                tell_entrants(before.map_or(&[], |before| &before.standings), &now.standings)
            }
            TournamentStatus::Finished => tell_end(now),
            _ => tell_round(before, now),
        }
    }

    fn how_to_join(&self, tournament: &Tournament) -> String {
        let code = escape(&tournament.tournament);
        let page = self.address.tournament_page(&code);
        let [person, bot] = ["--human", "--bot"]
            .map(|player| self.address.command_line(&[player, "--join", &code]));
        let elsewhere = if self.address.is_local() {
            format!("{}\n", wording::ONLY_ON_THIS_MACHINE)
        } else {
            String::new()
        };
        let beginning = match self.begins_with {
            Some(entrants) => format!("It begins when {entrants} have joined, or on Enter."),
            None => "Press Enter to begin.".into(),
        };
        format!(
            "{} is open{}. The code is {BOLD}{code}{BOLD:#}\n  \
             in a browser:     {page}\n  \
             in a terminal:    {person}\n  \
             with a bot:       {bot}\n  \
             on a projector:   {page}&show\n\
             {elsewhere}{beginning}\n",
            tournament_words::title(tournament),
            tournament_words::to_play(tournament.variant),
        )
    }
}

fn tell_entrants(before: &[Placing], now: &[Placing]) -> io::Result<()> {
    let lacks = |rows: &[Placing], wanted: &Placing| rows.iter().all(|row| row.name != wanted.name);
    for gone in before.iter().filter(|row| lacks(now, row)) {
        print_line(format_args!("     {} is no longer entered.", escape(&gone.name)))?;
    }
    for new in now.iter().filter(|row| lacks(before, row)) {
        print_line(format_args!(
            "{:>3}. {} ({}) has joined.",
            new.rank,
            escape(&new.name),
            new.kind
        ))?;
    }
    Ok(())
}

fn tell_round(before: Option<&Tournament>, now: &Tournament) -> io::Result<()> {
    let text = round_text(now);
    if before.is_some_and(|before| round_text(before) == text) {
        return Ok(());
    }
    print_line(text)
}

fn round_text(tournament: &Tournament) -> String {
    let Tournament { round, rounds, matches, standings, .. } = tournament;
    let mut total = 0;
    let mut unfinished = Vec::new();
    for one in matches {
        let (first, Some(second)) = &one.players else { continue };
        total += 1;
        if !one.done {
            unfinished.push(format!("\n  {} plays {}.", escape(first), escape(second)));
        }
    }
    let state = if tournament.paused {
        "paused until half of the entrants are back".into()
    } else {
        format!("{} of {total} matches done", total - unfinished.len())
    };
    let awaited =
        if unfinished.len() <= NAMED_MATCHES { unfinished.concat() } else { String::new() };
    let code = escape(&tournament.tournament);
    let leaders = Placing::for_people(&standings[..standings.len().min(LEADERS)]);
    format!("\n{BOLD}Round {round} of {rounds} in {code}: {state}{BOLD:#}{awaited}\n{leaders}")
}

fn tell_end(tournament: &Tournament) -> io::Result<()> {
    if tournament.round > 0 {
        let standings = Placing::for_people(&tournament.standings);
        print_line(format_args!("\n{BOLD}Final standings{BOLD:#}\n{standings}"))?;
    }
    print_line(format_args!("\n{BOLD}{}{BOLD:#}", tournament_words::champion(tournament)))
}
