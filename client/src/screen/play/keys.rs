//! The keys of a running game. None may be a column or a row of its board.

use ttt_protocol::internal::ByVariant;
use ttt_protocol::wire::Variant;

use crate::screen::input::Action;
use crate::screen::scene::KeyHint;

pub const GIVE_UP: ByVariant<KeyHint> = ByVariant {
    classic: KeyHint::letter("g", "give up"),
    ultimate: KeyHint::letter("u", "give up"),
};

/// Only Ultimate has it.
pub const RULES: KeyHint = KeyHint::letter("?", "rules");

pub fn in_game(variant: Variant) -> Vec<KeyHint> {
    let squares = ByVariant { classic: "A1…C3 ←↑↓→", ultimate: "A1…I9 ←↑↓→" };
    let mut keys = vec![
        KeyHint::label(squares[variant], "choose"),
        KeyHint::button("Enter", "play", Action::Enter),
        GIVE_UP[variant],
    ];
    if variant == Variant::Ultimate {
        keys.push(RULES);
    }
    keys.push(KeyHint::QUIT);
    keys
}
