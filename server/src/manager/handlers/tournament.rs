//! What hosts, entrants and followers ask of a tournament.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use ttt_protocol::internal::{Name, Referee};
use ttt_protocol::wire::{Code, Host, Problem, Reason, ServerMessage, TournamentStatus};

use super::find_account::{find_by_id, find_by_key};
use super::finish::finish_game;
use super::resume::take_seat;
use super::rounds;
use crate::limits;
use crate::manager::event::{ConnectionId, Query};
use crate::manager::player_id::PlayerId;
use crate::manager::problems::{bad_name, unreadable};
use crate::manager::records::Lookup;
use crate::manager::state::State;
use crate::manager::stats::PlayerStats;
use crate::manager::table::Occupant;
use crate::manager::tournament_record::{
    TournamentAction, TournamentCode, TournamentHeader, TournamentRecord, TournamentRequest,
    TournamentTerms, unknown_tournament,
};

pub fn host(
    state: &mut State,
    connection: ConnectionId,
    asked: &Host,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let host = state.clients.player(connection).clone();
    if !host.claimed {
        let why = "a host needs a claimed name; connect again with a name and a token";
        return Err(Problem::new(Code::NotAllowed, why));
    }
    let terms = TournamentTerms::parse(asked)?;
    state.clients.variants(connection).check(terms.variant)?;
    check_limits(state, host.id)?;
    let code = unused_code(state, store)?;
    let header = TournamentHeader {
        code,
        host: host.id,
        host_name: host.name.text().clone(),
        terms,
        status: TournamentStatus::Open,
        active_at: state.now.wall,
    };
    let record = TournamentRecord::new(header, Vec::new(), Vec::new());
    state.tournaments.add_new(record, state.now.instant);
    follow(state, connection, code);
    Ok(())
}

/// A `leave` that names somebody else is the host's removal.
pub fn request_leave(
    state: &mut State,
    connection: ConnectionId,
    typed: &str,
    name: Option<&str>,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let code = TournamentCode::parse(typed).ok_or_else(|| unknown_tournament(typed))?;
    let name = name.map(Name::parse).transpose();
    let own = state.clients.player(connection).name.key();
    let action = match name.map_err(|why| bad_name(why).about_tournament(code))? {
        Some(name) if name.key() != own => TournamentAction::Remove(name),
        _ => TournamentAction::Leave,
    };
    request(state, connection, typed, action, store)
}

/// Does `action` to the tournament whose code was `typed`. The store answers for a finished one.
pub fn request(
    state: &mut State,
    connection: ConnectionId,
    typed: &str,
    action: TournamentAction,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let code = TournamentCode::parse(typed).ok_or_else(|| unknown_tournament(typed))?;
    let player = state.clients.player(connection);
    let asker = player.claimed.then_some(player.id);
    let variants = state.clients.variants(connection);
    let request = TournamentRequest { code, asker, variants, action };
    if state.tournaments.unfinished(code).is_some() {
        let done = act(state, connection, &request, store);
        return done.map_err(|problem| problem.about_tournament(code));
    }
    if !is_in_use(state, code, store).map_err(|problem| problem.about_tournament(code))? {
        return Err(unknown_tournament(code.as_str()));
    }
    if matches!(request.action, TournamentAction::Follow) {
        state.tournament_followers.unfollow(connection);
    }
    state.outputs.query(connection, Query::FinishedTournament(request));
    Ok(())
}

fn act(
    state: &mut State,
    connection: ConnectionId,
    request: &TournamentRequest,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let code = request.code;
    request.check(state.tournaments[code].record())?;
    match &request.action {
        TournamentAction::Follow => follow(state, connection, code),
        TournamentAction::Join => join(state, connection, code),
        TournamentAction::Leave => {
            let player = state.clients.player(connection).id;
            leave(state, code, player, Some(connection));
        }
        TournamentAction::Remove(name) => {
            let player = find_entrant(state, code, name, store)?;
            leave(state, code, player, None);
            state.tournament_followers.answer_after_batch(connection, code);
        }
        TournamentAction::Begin => {
            state.check_game_rate(connection)?;
            begin(state, code, store);
            state.tournament_followers.answer_after_batch(connection, code);
        }
        TournamentAction::End => {
            rounds::end_early(state, code);
            state.tournament_followers.answer_after_batch(connection, code);
        }
    }
    Ok(())
}

fn follow(state: &mut State, connection: ConnectionId, code: TournamentCode) {
    state.tournament_followers.follow(connection, code, state.now.instant);
    state.tournament_followers.answer_after_batch(connection, code);
}

fn join(state: &mut State, connection: ConnectionId, code: TournamentCode) {
    let player = state.clients.player(connection).clone();
    if state.tournaments[code].record().has_left(player.id) {
        let entry = state.tournaments[code].record().entry(player.id);
        state.outputs.send(connection, ServerMessage::Entry(entry));
        return;
    }
    let before = state.tournaments.join(code, &player, connection);
    let mut entry = state.tournaments[code].record().entry(player.id);
    state.outputs.send(connection, ServerMessage::Entry(entry.clone()));
    if let Some(replaced) = before.filter(|&before| before != connection) {
        entry.replaced = true;
        state.outputs.send(replaced, ServerMessage::Entry(entry));
    }
    if let Some((game, me)) = rounds::seat_of(state, code, player.id)
        && state.tables[game].seats[me].occupant != Occupant::Client(connection)
    {
        take_seat(state, connection, game, me);
    }
}

/// `asker` is the player's own connection that has asked for it. Without one, the host has.
fn leave(state: &mut State, code: TournamentCode, player: PlayerId, asker: Option<ConnectionId>) {
    if let Some((game, me)) = rounds::seat_of(state, code, player) {
        let resign = |referee: &mut Referee| referee.forfeit(me, Reason::Resigned);
        state.tables.with_referee(game, resign);
        finish_game(state, game);
    }
    let joined_from = state.tournaments.leave(code, player, asker.is_none());
    let entry = state.tournaments[code].record().entry(player);
    let to_tell: BTreeSet<ConnectionId> = asker.into_iter().chain(joined_from).collect();
    for connection in to_tell {
        state.outputs.send(connection, ServerMessage::Entry(entry.clone()));
    }
}

fn begin(state: &mut State, code: TournamentCode, store: &impl Lookup) {
    let record = state.tournaments[code].record();
    let variant = record.header.terms.variant;
    let players: Vec<PlayerId> = record.entrants.iter().map(|entrant| entrant.player).collect();
    let mut ratings = FxHashMap::default();
    for player in players {
        // A damaged account is seeded as a newcomer, and does not hold up the others.
        let account = find_by_id(state, player, store).unwrap_or_default();
        let standing =
            account.map_or(PlayerStats::default(), |id| state.accounts.get(id).stats[variant]);
        ratings.insert(player, standing.rating().points);
    }
    let grace = state.times.grace;
    state.tournaments.update(code, |tournament| {
        tournament.begin(&ratings, grace, state.now.instant);
    });
}

fn find_entrant(
    state: &mut State,
    code: TournamentCode,
    name: &Name,
    store: &impl Lookup,
) -> Result<PlayerId, Problem> {
    // A name that could not be chosen may be entered, as after the operator's `forget`.
    for key in [name.exact_key(), name.key()] {
        if let Some(player) = find_by_key(state, &key, store)?
            && state.tournaments[code].record().seed_of(player).is_some()
        {
            return Ok(player);
        }
    }
    let why = format!("no entrant is called {name}; check the spelling");
    Err(Problem::new(Code::UnknownPlayer, why))
}

fn check_limits(state: &State, host: PlayerId) -> Result<(), Problem> {
    let own = state.tournaments.all_unfinished().filter(|record| record.header.host == host);
    let own: Vec<&str> = own.map(|record| record.header.code.as_str()).collect();
    let why = if own.len() >= limits::TOURNAMENTS_OF_A_HOST {
        format!(
            "a host may have {} unfinished tournaments; end one of {}",
            own.len(),
            own.join(" ")
        )
    } else if state.tournaments.all_unfinished().count() >= limits::TOURNAMENTS {
        format!("the server holds {} unfinished tournaments; try later", limits::TOURNAMENTS)
    } else {
        return Ok(());
    };
    Err(Problem::new(Code::Limit, why))
}

fn unused_code(state: &mut State, store: &impl Lookup) -> Result<TournamentCode, Problem> {
    for _ in 0..limits::CODE_TRIES {
        let code = TournamentCode::random(&mut state.rng);
        if !is_in_use(state, code, store)? {
            return Ok(code);
        }
    }
    Err(Problem::new(Code::Limit, "the server has run out of codes; tell its operator"))
}

fn is_in_use(state: &State, code: TournamentCode, store: &impl Lookup) -> Result<bool, Problem> {
    Ok(state.tournaments.holds(code) || store.has_tournament(code).map_err(unreadable)?)
}
