//! The flags that say which game is wanted.

use std::time::Duration;

use ttt_protocol::Mark;
use ttt_protocol::internal::{AnyLevel, BadName, Name, VARIANTS, milliseconds, room_key};
use ttt_protocol::wire::{Seek, Variant};

use super::usage_error::UsageError;
use super::values::{clock, side};

#[derive(clap::Args)]
pub struct SeekFlags {
    /// Meet only those who name the same room
    #[arg(long, value_name = "ROOM", value_parser = room)]
    room: Option<String>,
    /// Your side, x or o; otherwise it is drawn by lot
    #[arg(long = "as", value_name = "SIDE", value_parser = side)]
    side: Option<Mark>,
    /// Play the server's own bot at a level (first, random, careful, perfect or cunning; in
    /// Ultimate first, random, easy, medium or hard), or else wait for the player of this name
    #[arg(long, value_name = "NAME", value_parser = opponent)]
    vs: Option<Opponent>,
    /// Both sides' time for each move, from 100ms to 1h. Outside a room, you meet only those who
    /// ask for the same or for you
    #[arg(long, value_name = "TIME", value_parser = clock)]
    clock: Option<Duration>,
}

#[derive(Clone)]
enum Opponent {
    House(AnyLevel),
    Player(Name),
}

impl SeekFlags {
    pub fn seek(&self, variant: Variant) -> Result<Seek, UsageError> {
        let mut seek = Seek::default();
        seek.room = self.room.clone().filter(|room| !room.is_empty());
        seek.variant = variant.unless_classic();
        seek.me = self.side;
        seek.move_ms = self.clock.map(milliseconds);
        match &self.vs {
            Some(Opponent::Player(name)) if self.clock.is_some() => {
                return Err(UsageError::new(format_args!(
                    "--clock cannot go with --vs {name}: a player whom you challenge chooses the \
                     clock. Leave one out, meet in a --room, or name a level: {}",
                    AnyLevel::in_words(variant)
                )));
            }
            Some(Opponent::Player(name)) => seek.opponent = Some(name.to_string()),
            Some(Opponent::House(level)) => seek.set_house_level(Some(checked(*level, variant)?)),
            None => {}
        }
        Ok(seek)
    }
}

fn checked(level: AnyLevel, variant: Variant) -> Result<AnyLevel, UsageError> {
    level.check(variant).map_err(|why| {
        let own =
            VARIANTS.into_iter().find(|&other| level.check(other).is_ok()).unwrap_or_default();
        UsageError::new(format_args!("--vs: {why}, or give --variant {own}"))
    })
}

fn room(text: &str) -> Result<String, BadName> {
    room_key(text).map(|_| text.trim().to_owned())
}

/// The house also goes by the names that the lists show, such as `house-perfect`.
fn opponent(text: &str) -> Result<Opponent, BadName> {
    if let Ok(level) = text.parse() {
        return Ok(Opponent::House(level));
    }
    let name = Name::parse(text)?;
    let level = AnyLevel::ALL.iter().find(|&&level| Name::house(level).key() == name.key());
    Ok(level.map_or(Opponent::Player(name), |&level| Opponent::House(level)))
}
