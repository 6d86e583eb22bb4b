//! When each match of a round goes on, and for how long an absent entrant is waited for.

use std::time::{Duration, Instant};

use ttt_protocol::internal::tournament::GameResult;

use crate::manager::tournament_record::Entrant;

/// None of this is stored, so after a restart everybody is waited for anew.
pub(super) struct Timetable {
    /// By seed.
    players: Vec<PlayerTimes>,
    grace: Duration,
}

#[derive(Clone, Copy)]
struct PlayerTimes {
    /// Its next game is not due before this.
    free_at: Instant,
    is_playing: bool,
    /// It has been waited for in vain, and has not joined since.
    is_given_up: bool,
}

/// What is to happen in a match that is not done.
pub(super) enum Due {
    /// Its game runs.
    Nothing,
    NothingUntil(Instant),
    Game,
    /// Each game that is left counts as this.
    Forfeit(GameResult),
}

impl Timetable {
    pub fn new(players: usize, grace: Duration, now: Instant) -> Self {
        let times = PlayerTimes { free_at: now, is_playing: false, is_given_up: false };
        Self { players: vec![times; players], grace }
    }

    /// Lets no game have been due before `now`, so that everybody has the whole grace.
    pub fn start_afresh(&mut self, now: Instant) {
        for player in &mut self.players {
            player.free_at = player.free_at.max(now);
        }
    }

    pub fn on_join(&mut self, seed: usize) {
        self.players[seed].is_given_up = false;
    }

    pub fn is_playing(&self, seed: usize) -> bool {
        self.players[seed].is_playing
    }

    pub fn on_game_started(&mut self, seeds: [usize; 2]) {
        for seed in seeds {
            self.players[seed].is_playing = true;
        }
    }

    pub fn on_game_ended(&mut self, seeds: [usize; 2], free_at: Instant) {
        for seed in seeds {
            self.players[seed].is_playing = false;
            self.players[seed].free_at = free_at;
        }
    }

    /// Decides what is due between two players, and gives up on those who forfeit.
    pub fn decide(&mut self, seeds: [usize; 2], entrants: &[Entrant], now: Instant) -> Due {
        let [first, second] = seeds.map(|seed| self.players[seed]);
        if first.is_playing {
            return Due::Nothing;
        }
        let is_awaited = |seed: usize| {
            let entrant = &entrants[seed];
            !entrant.is_present && !entrant.has_left && !self.players[seed].is_given_up
        };
        let wait = if seeds.into_iter().any(is_awaited) { self.grace } else { Duration::ZERO };
        let at = first.free_at.max(second.free_at) + wait;
        if now < at {
            return Due::NothingUntil(at);
        }

        let are_present = seeds.map(|seed| entrants[seed].is_present);
        for (seed, is_present) in seeds.into_iter().zip(are_present) {
            self.players[seed].is_given_up = !is_present;
        }
        match are_present {
            [true, true] => Due::Game,
            [true, false] => Due::Forfeit(GameResult::FirstWon),
            [false, true] => Due::Forfeit(GameResult::SecondWon),
            [false, false] => Due::Forfeit(GameResult::BothAbsent),
        }
    }
}
