//! What line mode tells beside the game. It all goes to stderr, where it disturbs no script.

use ttt_protocol::internal::{AnyLevel, ByMark};
use ttt_protocol::wire::{GameId, Profile};

use crate::console::{self, prompt};
use crate::escape::escape;
use crate::online::{Address, GameResult, Session, Ways};
use crate::wording;

pub fn ways_to_play(session: &Session, address: &Address) {
    let Ways { page, person, bot } = Ways::to_meet(session, address);
    let levels = AnyLevel::in_words(session.variant());
    let house = if prompt::is_interactive() {
        format!("type a level: {levels}")
    } else if session.sought_player().is_some() {
        format!("start again with --vs and a level: {levels}")
    } else {
        format!("start again with --vs {}", AnyLevel::usual(session.variant()))
    };
    let whom = wording::sought(session.sought_player());
    console::note(format_args!(
        "Waiting for {whom} on {address}.\n  \
         a friend:       {page}\n  \
         in a terminal:  {person}\n  \
         a bot:          {bot}\n  \
         the house bot:  {house}"
    ));
    if address.is_local() {
        console::note(wording::ONLY_ON_THIS_MACHINE);
    }
}

pub fn occupied(game: GameId, players: &ByMark<Profile>, address: &Address) {
    console::note(format_args!(
        "{} and {} have this room. Your game starts when a seat is free.\n  \
         to watch them:  {}",
        escape(&players.x.name),
        escape(&players.o.name),
        address.watch_command(game),
    ));
}

pub fn score(result: &GameResult) {
    let Some(score) = result.score else { return };
    console::note(format_args!(
        "Score: you {}, {} {}.",
        wording::points(score[result.me].halves()),
        escape(&result.opponent.name),
        wording::points(score[result.me.other()].halves()),
    ));
}
