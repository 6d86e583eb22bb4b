//! From a new connection to a named player.

use sha2::{Digest, Sha256};
use ttt_protocol::internal::{Name, TOKEN_LENGTH};
use ttt_protocol::wire::{
    Code, Feature, Hello, Kind, PROTOCOL, Problem, ServerMessage, Variant, Welcome,
};

use super::find_account::{find_by_id, find_chosen, unused_guest_name};
use super::{disconnect, friends};
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::messages;
use crate::manager::player::Player;
use crate::manager::player_id::PlayerId;
use crate::manager::problems::{bad_name, unknown_kind, unsupported_protocol};
use crate::manager::records::{Account, Lookup};
use crate::manager::state::State;
use crate::manager::variants::KnownVariants;

const FEATURES: [Feature; 6] = [
    Feature::Clock,
    Feature::Opponent,
    Feature::Rename,
    Feature::Series,
    Feature::Tournaments,
    Feature::Ultimate,
];

pub fn hello(
    state: &mut State,
    connection: ConnectionId,
    hello: &Hello,
    store: &impl Lookup,
) -> Result<(), Problem> {
    if state.clients.is_welcomed(connection) {
        let why = "hello comes only once; connect again for another name";
        return Err(Problem::new(Code::BadMessage, why));
    }
    match identify(state, connection, hello, store) {
        Ok(player) => welcome(state, connection, &player, hello),
        Err(problem) => disconnect::close_with(state, connection, problem),
    }
    Ok(())
}

/// Closes a connection whose time to say hello is over.
pub fn close_silent(state: &mut State, connection: ConnectionId) {
    let time = humantime::format_duration(state.times.hello);
    let why = format!("no hello came within {time}; send it as soon as you connect");
    disconnect::close_with(state, connection, Problem::new(Code::Limit, why));
}

fn welcome(state: &mut State, connection: ConnectionId, player: &Player, hello: &Hello) {
    let variants = KnownVariants { knows_ultimate: hello.variants.contains(&Variant::Ultimate) };
    // It comes before the old connection goes, so that the name is never seen to be absent.
    state.clients.welcome(connection, player.clone(), variants);
    if player.claimed
        && let Some(old) = hello.replaces.and_then(|id| state.clients.find_own(player.id, id))
        && old != connection
    {
        let why = "a newer connection of this name has replaced this one; go on there";
        disconnect::close_with(state, old, Problem::new(Code::Replaced, why));
    }

    let seats = messages::listed_seats(state, connection).take(limits::LISTED_SEATS).collect();
    let mut welcome = Welcome::new(player.name.text().clone(), seats, FEATURES.into());
    if player.claimed {
        welcome.player_id = Some(player.id.0);
        welcome.connection_id = Some(state.clients.public_id(connection));
    }
    state.outputs.send(connection, ServerMessage::Welcome(welcome));
    friends::arrive(state, connection);
}

fn identify(
    state: &mut State,
    connection: ConnectionId,
    hello: &Hello,
    store: &impl Lookup,
) -> Result<Player, Problem> {
    check_fields(hello)?;
    let kind = hello.kind.unwrap_or_default();
    // Hashes are compared, so the time that this takes tells nothing of the token.
    let token_hash: Option<[u8; 32]> =
        hello.token.as_ref().map(|token| Sha256::digest(token).into());

    if token_hash.is_some()
        && let Some(id) = hello.player_id
        && let Some(id) = find_by_id(state, PlayerId(id), store)?
        && state.accounts.get(id).token_hash == token_hash
    {
        return Ok(Player::new(id, state.accounts.get(id).name.clone(), kind, true));
    }

    let (name, known) = if let Some(text) = &hello.name {
        let name = Name::choose(text).map_err(bad_name)?;
        let known = find_chosen(state, &name, store)?;
        (name, known)
    } else if token_hash.is_some() {
        let why = "no name here has that number and that token; check both, or send a name";
        return Err(Problem::new(Code::NotAllowed, why));
    } else {
        (unused_guest_name(state, store)?, None)
    };

    let account = known.map(|id| state.accounts.get(id));
    if let Some(Account { id, name: spelled, token_hash: Some(owners), .. }) = account {
        if token_hash != Some(*owners) {
            let why = format!("the name {name} is claimed; choose another, or send its token");
            return Err(Problem::new(Code::NameTaken, why));
        }
        return Ok(Player::new(*id, spelled.clone(), kind, true));
    }

    if token_hash.is_some() {
        state.count_claim(connection)?;
    }
    let id = known.unwrap_or_else(|| state.accounts.find_or_create(&name));
    if let Some(token_hash) = token_hash {
        state.accounts.claim(id, name.clone(), token_hash);
    }
    Ok(Player::new(id, name, kind, token_hash.is_some()))
}

fn check_fields(hello: &Hello) -> Result<(), Problem> {
    let refuse = |why: &str| Err(Problem::new(Code::BadMessage, why));
    if hello.protocol != PROTOCOL {
        return Err(unsupported_protocol(hello.protocol.into()));
    }
    if hello.kind == Some(Kind::Unknown) {
        return Err(unknown_kind());
    }
    let Some(token) = &hello.token else { return Ok(()) };
    if hello.name.is_none() && hello.player_id.is_none() {
        return refuse("a token claims a name; send a name with it");
    }
    if !TOKEN_LENGTH.contains(&token.chars().count()) {
        return refuse("a token has 16 to 128 characters; make one that fits");
    }
    Ok(())
}
