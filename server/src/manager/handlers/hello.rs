//! From a new connection to a named player.

use sha2::{Digest, Sha256};
use ttt_protocol::internal::{Name, NameKey, TOKEN_LENGTH};
use ttt_protocol::wire::{Code, Hello, Kind, PROTOCOL, Problem, Seat, ServerMessage, Welcome};

use super::disconnect;
use crate::limits;
use crate::manager::event::ConnectionId;
use crate::manager::player::Player;
use crate::manager::problems::{bad_name, unreadable, unsupported_protocol};
use crate::manager::records::{Account, Lookup, PlayerId};
use crate::manager::state::State;
use crate::peer_address::PeerAddress;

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
    match identify(state, hello, state.clients.address(connection), store) {
        Ok(player) => {
            let welcome = Welcome::new(player.name.text().clone(), kept_seats(state, &player));
            state.outputs.send(connection, ServerMessage::Welcome(welcome));
            state.clients.welcome(connection, player);
        }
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

fn identify(
    state: &mut State,
    hello: &Hello,
    address: PeerAddress,
    store: &impl Lookup,
) -> Result<Player, Problem> {
    check_fields(hello)?;
    let kind = hello.kind.unwrap_or_default();
    let token_hash: Option<[u8; 32]> =
        hello.token.as_ref().map(|token| Sha256::digest(token).into());
    let (name, known) = if let Some(text) = &hello.name {
        let name = Name::choose(text).map_err(bad_name)?;
        let known = find_chosen(state, &name, store)?;
        (name, known)
    } else {
        let name = state.accounts.make_up_name();
        // It is new, unless the counter has been set back by hand.
        let known = find_account(state, &name.key(), store)?;
        (name, known)
    };

    let account = known.map(|id| state.accounts.get(id));
    if let Some(Account { id, name: spelled, token_hash: Some(owners), .. }) = account {
        // Hashes are compared, so the time that this takes tells nothing of the token.
        if token_hash != Some(*owners) {
            let why = format!("the name {name} is claimed; choose another, or send its token");
            return Err(Problem::new(Code::NameTaken, why));
        }
        return Ok(Player { id: *id, name: spelled.clone(), kind, claimed: true });
    }

    if token_hash.is_some() {
        count_claim(state, address)?;
    }
    let id = known.unwrap_or_else(|| state.accounts.find_or_create(&name));
    if let Some(token_hash) = token_hash {
        state.accounts.claim(id, name.clone(), token_hash);
    }
    Ok(Player { id, name, kind, claimed: token_hash.is_some() })
}

/// A stored name stays its owner's. Any other is judged without what cannot be seen.
fn find_chosen(
    state: &mut State,
    name: &Name,
    store: &impl Lookup,
) -> Result<Option<PlayerId>, Problem> {
    let key = name.key();
    let exact_key = name.exact_key();
    if exact_key != key
        && let Some(id) = find_account(state, &exact_key, store)?
    {
        return Ok(Some(id));
    }
    name.check_new().map_err(bad_name)?;
    find_account(state, &key, store)
}

/// Brings the account into memory, if only the store has it.
fn find_account(
    state: &mut State,
    key: &NameKey,
    store: &impl Lookup,
) -> Result<Option<PlayerId>, Problem> {
    if let Some(account) = state.accounts.find(key) {
        return Ok(Some(account.id));
    }
    let Some(account) = store.account(key).map_err(unreadable)? else { return Ok(None) };
    let id = account.id;
    state.accounts.add_stored(account);
    // The hello may yet be refused.
    state.accounts.drop_if_unused(id);
    Ok(Some(id))
}

/// Keeps one address from claiming every good name.
fn count_claim(state: &mut State, address: PeerAddress) -> Result<(), Problem> {
    if address.is_loopback() {
        return Ok(());
    }
    if state.claims.count(address, state.now.instant) >= limits::CLAIMS {
        let why = format!(
            "one address may claim {} names an hour; wait, or play without a token",
            limits::CLAIMS
        );
        return Err(Problem::new(Code::Limit, why));
    }
    state.claims.add(address, state.now.instant);
    Ok(())
}

fn check_fields(hello: &Hello) -> Result<(), Problem> {
    let refuse = |why: &str| Err(Problem::new(Code::BadMessage, why));
    if hello.protocol != PROTOCOL {
        return Err(unsupported_protocol(hello.protocol.into()));
    }
    if hello.kind == Some(Kind::Unknown) {
        return refuse(r#"kind is "bot" or "human"; send one of those"#);
    }
    let Some(token) = &hello.token else { return Ok(()) };
    if hello.name.is_none() {
        return refuse("a token claims a name; send a name with it");
    }
    if !TOKEN_LENGTH.contains(&token.chars().count()) {
        return refuse("a token has 16 to 128 characters; make one that fits");
    }
    Ok(())
}

/// The seats that `player` can resume.
fn kept_seats(state: &State, player: &Player) -> Vec<Seat> {
    if !player.claimed {
        return Vec::new();
    }
    let listed = state.tables.seats_of_player(player.id).filter_map(|(game, me)| {
        let seat = &state.tables[game].seats[me];
        // A guest may have sat down under this name before it was claimed.
        seat.player.claimed.then(|| Seat::new(game, me, !seat.occupant.is_away()))
    });
    listed.take(limits::LISTED_SEATS).collect()
}
