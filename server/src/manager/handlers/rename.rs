//! A claimed name changes. All else goes by its account's number, and so stays.

use ttt_protocol::internal::{Name, NameKey, VARIANTS};
use ttt_protocol::wire::{Code, Problem, Seat, ServerMessage};

use super::find_account::{find_chosen, unused_guest_name};
use super::watch::show_to_humans;
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::player::Player;
use crate::manager::problems::bad_name;
use crate::manager::records::Lookup;
use crate::manager::state::State;

pub fn rename(
    state: &mut State,
    connection: ConnectionId,
    name: &str,
    request_id: Option<u64>,
    store: &impl Lookup,
) -> Result<(), Problem> {
    let player = state.clients.player(connection).clone();
    if !player.claimed {
        let why = "only a claimed name can be changed; connect again with a name and a token";
        return Err(Problem::new(Code::NotAllowed, why));
    }
    let name = Name::choose(name).map_err(bad_name)?;
    if state.clients.count_rename(connection) > limits::RENAMES {
        let why = format!("a connection may ask for {} new names; connect again", limits::RENAMES);
        return Err(Problem::new(Code::Limit, why));
    }
    let key = free_key_for(state, connection, &name, store)?;
    state.accounts.rename(player.id, name.clone(), key);
    state.clients.rename(player.id, &name);
    state.tournaments.rename(player.id, name.text());
    state.outputs.send(connection, ServerMessage::renamed(name.text().clone(), request_id));

    rename_in_lobby(state, connection, &player);
    let seats: Vec<Seat> = messages::kept_seats(state, &player).collect();
    for seat in seats {
        rename_in_game(state, seat, &name);
    }
    Ok(())
}

/// The key under which the connection's account can have `name`.
fn free_key_for(
    state: &mut State,
    connection: ConnectionId,
    name: &Name,
    store: &impl Lookup,
) -> Result<NameKey, Problem> {
    let own = state.clients.player(connection).id;
    let Some(holder) = find_chosen(state, name, store)? else {
        state.count_claim(connection)?;
        return Ok(name.key());
    };
    let account = state.accounts.get(holder).clone();
    if holder != own && account.token_hash.is_some() {
        return Err(Problem::new(
            Code::NameTaken,
            format!("the name {name} is claimed; choose another"),
        ));
    }
    let is_rated_in = |variant| account.stats[variant].has_rated_game();
    if holder != own && VARIANTS.into_iter().any(is_rated_in) {
        let why = format!(
            "the name {name} is kept with its rating; choose another, or claim it in a hello"
        );
        return Err(Problem::new(Code::NameTaken, why));
    }
    state.count_claim(connection)?;
    if holder != own {
        // A guest has no right to a name, but its games must still show one.
        let made_up = unused_guest_name(state, store)?;
        let key = made_up.key();
        state.accounts.rename(holder, made_up, key);
    }
    Ok(account.key)
}

/// `before` is the connection's player with its old name.
fn rename_in_lobby(state: &mut State, connection: ConnectionId, before: &Player) {
    let name = state.clients.player(connection).fingerprint;
    for own in state.clients.of_owner(before.id) {
        state.lobby.rename(own, name);
    }
    if let Some(latest) = state.series.newest_of(before.id) {
        state.lobby.rename_friend(latest.pair(), before.fingerprint, name);
    }
}

fn rename_in_game(state: &mut State, Seat { game, me, .. }: Seat, name: &Name) {
    state.tables.rename(game, me, name);
    if let Some(opponent) = state.tables[game].seats[me.other()].occupant.connection()
        && messages::is_human(state, opponent)
    {
        state.outputs.send(opponent, ServerMessage::opponent_renamed(game, name.text().clone()));
    }
    show_to_humans(state, game);
}
