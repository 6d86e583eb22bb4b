//! A game's variant and moves, as the columns `variant`, `moves` and `ultimate_moves`.

use rusqlite::{Result, Row};
use ttt_protocol::internal::{AnyMoves, AnySquare, VARIANTS};
use ttt_protocol::wire::Variant;
use ttt_protocol::{Moves, Square};

use super::damage::bad;

pub(super) fn variant_column(variant: Variant) -> u8 {
    u8::from(variant == Variant::Ultimate)
}

/// The values of `moves` and `ultimate_moves`.
pub(super) fn move_columns(moves: AnyMoves) -> (u32, Option<String>) {
    match moves.classic() {
        Some(classic) => (digits(classic), None),
        None => (0, Some(moves.to_string())),
    }
}

pub(super) fn read_variant(row: &Row<'_>) -> Result<Variant> {
    let code: u8 = row.get("variant")?;
    let found = VARIANTS.into_iter().find(|&variant| variant_column(variant) == code);
    found.ok_or_else(|| bad("variant"))
}

pub(super) fn read_moves(row: &Row<'_>) -> Result<AnyMoves> {
    let variant = read_variant(row)?;
    match (variant, row.get_ref("ultimate_moves")?.as_str_or_null()?) {
        (Variant::Classic, None) => {
            from_digits(row.get("moves")?).map(Into::into).ok_or_else(|| bad("moves"))
        }
        (Variant::Ultimate, Some(names)) => {
            from_names(variant, names).ok_or_else(|| bad("ultimate_moves"))
        }
        _ => Err(bad("variant")),
    }
}

/// The moves as a number with a digit for each, as on a number pad: 519 is B2 A1 C3.
fn digits(moves: Moves) -> u32 {
    let mut digits = 0;
    for square in moves.iter() {
        let key = (2 - square.row()) * 3 + square.col() + 1;
        digits = digits * 10 + u32::from(key);
    }
    digits
}

/// Undoes [`digits`], unless they are no game.
fn from_digits(digits: u32) -> Option<Moves> {
    if digits == 0 {
        return Some(Moves::NONE);
    }
    let earlier = from_digits(digits / 10)?;
    let key_from_zero = u8::try_from(digits % 10).ok()?.checked_sub(1)?;
    let last = Square::new(2 - key_from_zero / 3, key_from_zero % 3)?;
    earlier.play(last).ok()
}

fn from_names(variant: Variant, names: &str) -> Option<AnyMoves> {
    let play = |moves: AnyMoves, name| moves.play(AnySquare::parse(variant, name).ok()?).ok();
    names.split_whitespace().try_fold(AnyMoves::none(variant), play)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classic_moves_are_digits_as_on_a_number_pad() {
        let played = from_digits(519).unwrap();
        assert_eq!((played.to_string().as_str(), digits(played)), ("B2 A1 C3", 519));
        assert_eq!([55, 105, 142_536].map(from_digits), [None; 3]);
    }

    #[test]
    fn ultimate_moves_are_names() {
        let read = |names| from_names(Variant::Ultimate, names);
        assert_eq!(move_columns(read("E5 D6 A9").unwrap()), (0, Some("E5 D6 A9".into())));
        assert_eq!(["E5 E5", "E5 A1", "J1"].map(read), [None; 3]);
    }
}
