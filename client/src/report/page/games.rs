//! A play-off's games as the page gets them, in few bytes each. There may be a million.

use std::collections::HashMap;

use serde::Serialize;
use ttt_protocol::internal::{AnySquare, excerpt};
use ttt_protocol::{Board, Mark, Square};

use crate::arena::local_game::PlayedGame;
use crate::wording;

/// Beyond this many endings, a new forfeit is told without what the player did.
const MOST_ENDINGS: usize = 4000;

/// `results.js` has this type, and those in it, under the same names.
#[derive(Serialize)]
pub(super) struct PackedGames<'a> {
    names: Vec<&'a str>,
    pairs: Vec<PackedPair>,
    endings: Vec<Ending>,
}

/// Two places in `names`, and games of the two. The first is X in the first game, and the sides
/// then take turns. A game is its squares, a colon and its place in `endings`, and games are parted
/// by spaces. A square is its index as a digit, or in Ultimate its name.
type PackedPair = (usize, usize, String);

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Ending {
    line: Vec<usize>,
    winner: Option<Mark>,
    result: String,
    forfeit: Option<Forfeit>,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Forfeit {
    side: String,
    /// The words that follow the loser's name.
    what: String,
}

/// Each ending once, with its place in the list.
#[derive(Default)]
struct Endings {
    list: Vec<Ending>,
    places: HashMap<Ending, usize>,
}

impl<'a> PackedGames<'a> {
    pub fn new(names: Vec<&'a str>, games: &[PlayedGame]) -> Self {
        let is_return_game = |one: &PlayedGame, next: &PlayedGame| {
            one.sides.x == next.sides.o && one.sides.o == next.sides.x
        };
        let mut endings = Endings::default();
        let mut pairs = Vec::new();
        for games in games.chunk_by(is_return_game) {
            let packed: Vec<_> = games.iter().map(|game| pack(game, &mut endings)).collect();
            pairs.push((games[0].sides.x, games[0].sides.o, packed.join(" ")));
        }
        Self { names, pairs, endings: endings.list }
    }
}

fn pack(game: &PlayedGame, endings: &mut Endings) -> String {
    let packed = |square| match square {
        AnySquare::Classic(square) => square.index().to_string(),
        AnySquare::Ultimate(square) => square.to_string(),
    };
    let squares: String = game.moves.squares().map(packed).collect();
    format!("{squares}:{}", endings.place_of(game))
}

impl Endings {
    fn place_of(&mut self, game: &PlayedGame) -> usize {
        let mut ending = ending_of(game, game.offence.as_deref());
        if self.list.len() >= MOST_ENDINGS && !self.places.contains_key(&ending) {
            ending = ending_of(game, None);
        }
        *self.places.entry(ending).or_insert_with_key(|new| {
            self.list.push(new.clone());
            self.list.len() - 1
        })
    }
}

fn ending_of(game: &PlayedGame, offence: Option<&str>) -> Ending {
    let forfeit = forfeit(game, offence);
    let mut result = wording::who_won(game.ending);
    if forfeit.is_some() {
        result.push_str(" by forfeit");
    }
    // The show finds the lines of Ultimate by itself, as it does who owns each small board.
    let classic = game.moves.board().classic().into_iter();
    let line = classic.flat_map(Board::winning_squares).map(Square::index).collect();
    Ending { line, winner: game.ending.winner, result, forfeit }
}

/// What the loser did, unless the game was played out.
fn forfeit(game: &PlayedGame, offence: Option<&str>) -> Option<Forfeit> {
    let side = game.ending.winner?.other().to_string().to_lowercase();
    let what = wording::forfeit(game.ending.reason)?;
    let what = match offence {
        Some(offence) => format!("{what} ({}).", excerpt(offence, 160)),
        None => format!("{what}."),
    };
    Some(Forfeit { side, what })
}

#[cfg(test)]
mod tests {
    use ttt_protocol::Moves;
    use ttt_protocol::internal::ByMark;
    use ttt_protocol::wire::{GameId, Reason};

    use super::*;

    #[test]
    fn a_game_takes_few_bytes_even_if_each_forfeit_has_words_of_its_own() {
        let moves = Moves::replay(Square::ALL.into_iter().take(6)).unwrap().into();
        let game = |number: usize| PlayedGame {
            id: GameId(1),
            sides: ByMark { x: number % 2, o: 1 - number % 2 },
            moves,
            ending: ttt_protocol::internal::Ending {
                winner: Some(Mark::O),
                reason: Reason::Crashed,
            },
            offence: Some(format!("{number} {}", "x".repeat(200))),
        };
        let size = |count| {
            let games: Vec<_> = (0..count).map(game).collect();
            serde_json::to_string(&PackedGames::new(vec!["a", "b"], &games)).unwrap().len()
        };
        assert_eq!(size(2 * MOST_ENDINGS + 1000) - size(2 * MOST_ENDINGS), 12 * 1000);
    }
}
