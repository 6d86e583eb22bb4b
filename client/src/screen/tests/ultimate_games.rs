//! Games of Ultimate, and Ada in them.

use ttt_protocol::Mark;
use ttt_protocol::wire::Variant;

use super::support::{Ada, moves};

/// X wins down the middle.
pub const THREE_IN_A_ROW: &str = "A3 B7 F2 H6 E8 D5 C4 G3 A7 B1 E1 F3 G9 B9 F7 H2 F6 H7 E2 E5 F5 \
    H4 D3 B8 F4 G1 A2 B4 E3 D8 A6 B2 E9 E7 D9";

/// X wins by five to four.
pub const MORE_BOARDS: &str = "I6 I7 I3 H8 F4 I2 G4 C2 I5 H4 E3 E9 D8 A5 A6 C7 H2 D6 B7 D3 B9 D9 \
    B8 D4 B2 F5 H5 D5 B4 E2 I9 G9 B1 D1 A3 A1 C1 H3 E8 B6 F8 B5 G3 C6 E1 F2 F1 G1 I1 F3 C5 A4";

/// Each side wins four, and the bottom left board is drawn.
pub const DRAW: &str = "A6 B7 F3 H7 F1 H3 F8 I4 I1 G3 C8 I6 H8 D4 C1 I3 I9 G7 B3 D8 C4 F4 G9 A9 \
    C9 G8 B5 E4 D1 A2 C7 I5 C2 D3 A1 A3 I8 E8 D7 B2 D2 B1 F2 F9 I7 C3 D9 E7 F7 E9";

/// The first `count` moves of a game.
pub fn first(count: usize, game: &str) -> String {
    moves(Variant::Ultimate, game).first(count).to_string()
}

impl Ada {
    pub fn seeking_ultimate() -> Self {
        Self::seeking(|seek| {
            seek.variant = Some(Variant::Ultimate);
            seek.room = Some("lab".into());
        })
    }

    /// As X against bob, after these moves.
    pub fn playing_ultimate(squares: &str) -> Self {
        let mut ada = Self::seeking_ultimate();
        ada.starts(Mark::X, "bob");
        ada.resumes(squares);
        ada
    }

    /// Her game has been played out.
    pub fn after_ultimate(game: &str) -> Self {
        let ending = moves(Variant::Ultimate, game).board().ending().unwrap();
        let mut ada = Self::playing_ultimate("");
        ada.ends(game, ending.winner, ending.reason);
        ada
    }
}
