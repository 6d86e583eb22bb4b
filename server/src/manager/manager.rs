//! The manager as its owner sees it: events and time go in, changes and outputs come out.

use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;

use super::accounts::Accounts;
use super::address_counts::{AddressCounts, GameRate};
use super::clients::Clients;
use super::dispatch::handle_event;
use super::event::{ConnectionEvent, ConnectionId};
use super::handlers::{finish, hello, pair, play, restore, rounds, series};
use super::house::{HouseMove, HouseTurn};
use super::last_watched::LastWatched;
use super::lobby::Lobby;
use super::output::{Output, Outputs};
use super::player_id::PlayerId;
use super::records::{Changes, Lookup, Saved};
use super::rematches::Rematches;
use super::series::Series;
use super::state::State;
use super::tables::Tables;
use super::time::{Now, Times};
use super::tournament_record::TournamentCode;
use super::tournaments::{TournamentFollowers, Tournaments};
use crate::limits;

/// For each batch, its owner calls [`handle`](Self::handle) with every event and
/// [`handle_house_move`](Self::handle_house_move) with every search that has ended, and then
/// [`expire`](Self::expire). It stores [`take_changes`](Self::take_changes), and only then acts on
/// [`take_outputs`](Self::take_outputs) and [`take_house_turns`](Self::take_house_turns).
pub struct Manager {
    state: State,
}

/// What an operator chooses.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub times: Times,
    /// For each address.
    pub games_per_minute: Option<usize>,
}

/// How busy the manager is.
pub struct Counts {
    pub games: usize,
    pub seeks: usize,
    /// Since the start.
    pub moves: u64,
}

impl Manager {
    pub fn new(settings: Settings, saved: Saved, rng: Xoshiro256PlusPlus, now: Now) -> Self {
        let game_rate =
            |most| GameRate { most, started: AddressCounts::new(Duration::from_mins(1)) };
        let mut state = State {
            times: settings.times,
            now,
            rng,
            clients: Clients::new(now.wall),
            accounts: Accounts::new(saved.accounts, saved.last_player, saved.made_up_names),
            claims: AddressCounts::new(limits::CLAIM_PERIOD),
            game_rate: settings.games_per_minute.map(game_rate),
            lobby: Lobby::default(),
            tables: Tables::new(saved.last_game),
            rematches: Rematches::default(),
            series: Series::default(),
            last_watched: LastWatched::default(),
            tournaments: Tournaments::default(),
            tournament_followers: TournamentFollowers::new(now.instant),
            outputs: Outputs::default(),
        };
        for game in &saved.series {
            restore::restore_series(&mut state, game);
        }
        for record in saved.tournaments {
            state.tournaments.add_stored(record, settings.times.grace, now.instant);
        }
        for game in &saved.running {
            restore::restore_game(&mut state, game);
        }
        Self { state }
    }

    pub fn handle(
        &mut self,
        connection: ConnectionId,
        event: ConnectionEvent,
        store: &impl Lookup,
        now: Now,
    ) {
        let state = &mut self.state;
        state.now = now;
        series::forget_lapsed(state);
        if let Err(problem) = handle_event(state, connection, event, store) {
            state.outputs.send_error(connection, problem);
        }
        pair::pair_woken(state);
    }

    pub fn handle_house_move(&mut self, found: HouseMove, now: Now) {
        let state = &mut self.state;
        state.now = now;
        series::forget_lapsed(state);
        play::make_house_move(state, found);
        pair::pair_woken(state);
    }

    /// Acts on every deadline that has passed, and lets the tournaments go on.
    pub fn expire(&mut self, now: Now) {
        let state = &mut self.state;
        state.now = now;
        while let Some(connection) = state.clients.pop_silent(now.instant) {
            hello::close_silent(state, connection);
        }
        series::forget_lapsed(state);
        state.rematches.expire(now.instant, &mut state.outputs);
        while let Some(game) = state
            .tables
            .expire_next(now.instant, |code| state.tournaments[code].record().is_paused())
        {
            if state.tables[game].is_over() {
                finish::finish_game(state, game);
            } else {
                play::move_for_late_house(state, game);
            }
        }
        rounds::go_on(state);
        pair::pair_woken(state);
    }

    /// When [`expire`](Self::expire) may next have something to do.
    pub fn next_deadline(&self) -> Option<Instant> {
        let State { clients, tables, rematches, tournaments, tournament_followers, .. } =
            &self.state;
        let deadlines = [
            clients.next_deadline(),
            tables.next_deadline(),
            rematches.next_deadline(),
            series::next_deadline(&self.state),
            tournaments.next_deadline(!tournament_followers.is_empty()),
            tournament_followers.next_deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Fills `changes` with all that must be stored, and forgets what only the store needs now.
    pub fn take_changes(&mut self, changes: &mut Changes) {
        let State { now, clients, tables, accounts, tournaments, tournament_followers, .. } =
            &mut self.state;
        changes.clear();
        tables.take_changes(changes);
        tournaments.take_changes(changes, *now, |code| tournament_followers.is_followed(code));
        let is_in_use = |player| clients.is_connected(player) || tables.games_of_player(player) > 0;
        accounts.take_changes(changes, is_in_use);
    }

    pub fn take_outputs(&mut self, outputs: &mut Vec<(ConnectionId, Output)>) {
        self.state.outputs.move_into(outputs);
    }

    pub fn take_house_turns(&mut self) -> Vec<HouseTurn> {
        self.state.outputs.take_house_turns()
    }

    /// The entrants of an unfinished tournament who are connected. The store does not know that.
    pub fn present_in(&self, code: TournamentCode) -> Vec<PlayerId> {
        let record = self.state.tournaments.unfinished(code);
        let entrants = record.into_iter().flat_map(|record| &record.entrants);
        entrants.filter(|entrant| entrant.is_present).map(|entrant| entrant.player).collect()
    }

    pub fn counts(&self) -> Counts {
        let State { tables, lobby, .. } = &self.state;
        Counts { games: tables.len(), seeks: lobby.len(), moves: tables.moves_played() }
    }

    /// Whether seeks are held only for friends who keep their room.
    #[cfg(test)]
    pub fn holds_seeks_with_reason(&self) -> bool {
        let state = &self.state;
        let is_theirs = |latest| super::handlers::friends_room::is_theirs(state, &latest);
        state.lobby.held_for().all(|pair| state.series.between(pair).is_some_and(is_theirs))
    }

    #[cfg(test)]
    pub fn unfinished_tournaments(&self) -> Vec<(TournamentCode, PlayerId)> {
        let headers = self.state.tournaments.all_unfinished().map(|record| &record.header);
        let mut all: Vec<_> = headers.map(|header| (header.code, header.host)).collect();
        all.sort_unstable();
        all
    }

    #[cfg(test)]
    pub fn holds_no_tournament(&self) -> bool {
        self.state.tournaments.is_empty() && self.state.tournament_followers.is_empty()
    }

    /// Whether nothing is left of connections, games and names, beyond the house's accounts.
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.state.clients.is_empty()
            && self.state.tables.is_empty()
            && self.state.rematches.is_empty()
            && self.state.series.is_empty()
            && self.state.last_watched.is_empty()
            && self.holds_no_tournament()
            && self.state.lobby.is_empty()
            && self.state.accounts.holds_only_the_house()
            && self.next_deadline().is_none()
    }
}
