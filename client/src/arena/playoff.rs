//! A play-off of files: everyone against everyone, or a knock-out.

use std::cell::RefCell;

use ttt_protocol::internal::AnyMoves;

use super::entrants::RunningEntrants;
use super::entry::Entry;
use super::knockout::Knockout;
use super::openings::first_moves;
use super::pairings::Pairings;
use super::playoff_results::{Entrant, PlayoffResults};
use super::schedule::{group_size, shifts};
use super::settings::RunSettings;
use crate::player::ComputerError;

#[derive(Clone, Copy)]
pub struct Plan {
    pub is_knockout: bool,
    /// How often each pair that meets plays its games.
    pub rounds: u32,
    /// Whether it does so from each of nine first moves.
    pub openings: bool,
}

pub async fn play(entries: &[Entry], plan: Plan, settings: &RunSettings<'_>) -> PlayoffResults {
    let variant = settings.options.variant;
    let mut results = PlayoffResults { variant, ..PlayoffResults::default() };
    let played = RefCell::default();
    let work = async {
        let mut running = RunningEntrants::load(entries, settings, &mut results).await?;
        let entrants = &results.entrants;
        let others = entrants.len().saturating_sub(1);
        let pairings = Pairings {
            settings,
            rounds: plan.rounds,
            openings: if plan.openings {
                first_moves(variant)
            } else {
                vec![AnyMoves::none(variant)]
            },
            pairs_in_all: if plan.is_knockout { others } else { entrants.len() * others / 2 },
            played: &played,
        };
        if plan.is_knockout {
            let drawn = Knockout::by_lot(entrants.len(), pairings.games_of_a_pair(), settings.seed);
            play_knockout(results.knockout.insert(drawn), entrants, &pairings, &mut running)
                .await?;
        } else {
            play_round_robin(entrants, &pairings, &mut running).await?;
        }
        Ok(running)
    };
    match settings.unless_ended(work).await {
        Some(running) => running.finish().await,
        None => results.partial = true,
    }
    results.games = played.take();
    results.games.sort_by_key(|game| game.id);
    if let Some(knockout) = &mut results.knockout {
        knockout.count_new_games(&results.games);
    }
    results
}

async fn play_round_robin(
    entrants: &[Entrant],
    pairings: &Pairings<'_>,
    running: &mut RunningEntrants<'_>,
) -> Result<(), ComputerError> {
    for (shift, pairs) in shifts(entrants.len(), running.count()).iter().enumerate() {
        running.run_only(&pairs.iter().flatten().copied().collect(), entrants, shift).await?;
        pairings.play(pairs, running).await?;
    }
    Ok(())
}

async fn play_knockout(
    knockout: &mut Knockout,
    entrants: &[Entrant],
    pairings: &Pairings<'_>,
    running: &mut RunningEntrants<'_>,
) -> Result<(), ComputerError> {
    let all_fit = running.count() == entrants.len();
    let pairs_at_once = group_size(entrants.len(), running.count());
    let mut shift = 0;
    while let Some(round) = knockout.next_round() {
        for pairs in round.chunks(pairs_at_once) {
            if !all_fit {
                running
                    .run_only(&pairs.iter().flatten().copied().collect(), entrants, shift)
                    .await?;
                shift += 1;
            }
            pairings.play(pairs, running).await?;
        }
        let mut played = pairings.played.borrow_mut();
        played.sort_by_key(|game| game.id);
        knockout.count_new_games(&played);
    }
    Ok(())
}
