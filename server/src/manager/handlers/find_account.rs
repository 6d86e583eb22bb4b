//! Finds an account, and brings it into memory if only the store has it.

use ttt_protocol::internal::{Name, NameKey};
use ttt_protocol::wire::Problem;

use crate::manager::player_id::PlayerId;
use crate::manager::problems::{bad_name, unreadable};
use crate::manager::records::{Account, Lookup};
use crate::manager::state::State;

/// A stored name stays its owner's. Any other is judged without what cannot be seen.
pub fn find_chosen(
    state: &mut State,
    name: &Name,
    store: &impl Lookup,
) -> Result<Option<PlayerId>, Problem> {
    let key = name.key();
    let exact_key = name.exact_key();
    if exact_key != key
        && let Some(id) = find_by_key(state, &exact_key, store)?
    {
        return Ok(Some(id));
    }
    name.check_new().map_err(bad_name)?;
    find_by_key(state, &key, store)
}

pub fn find_by_key(
    state: &mut State,
    key: &NameKey,
    store: &impl Lookup,
) -> Result<Option<PlayerId>, Problem> {
    if let Some(account) = state.accounts.find(key) {
        return Ok(Some(account.id));
    }
    let Some(account) = store.account(key).map_err(unreadable)? else { return Ok(None) };
    // Memory is ahead of the store if this batch has renamed the account.
    if state.accounts.holds(account.id) {
        return Ok(None);
    }
    Ok(Some(load(state, account)))
}

pub fn find_by_id(
    state: &mut State,
    id: PlayerId,
    store: &impl Lookup,
) -> Result<Option<PlayerId>, Problem> {
    if state.accounts.holds(id) {
        return Ok(Some(id));
    }
    if !state.accounts.has_been_given_out(id) {
        return Ok(None);
    }
    let stored = store.account_by_id(id).map_err(unreadable)?;
    Ok(stored.map(|account| load(state, account)))
}

/// The first try is new, unless the counter has been set back by hand.
pub fn unused_guest_name(state: &mut State, store: &impl Lookup) -> Result<Name, Problem> {
    loop {
        let name = state.accounts.make_up_name();
        if find_by_key(state, &name.key(), store)?.is_none() {
            return Ok(name);
        }
    }
}

fn load(state: &mut State, account: Account) -> PlayerId {
    let id = account.id;
    state.accounts.add_stored(account);
    // The request may yet be refused.
    state.accounts.drop_if_unused(id);
    id
}
