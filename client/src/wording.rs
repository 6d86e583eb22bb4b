//! The one wording of results, scores, blunders and ratings, for lines, the full screen and reports.

use ttt_protocol::internal::{AnyBoard, ByMark, ByVariant, Ending, Step};
use ttt_protocol::wire::{Profile, Reason, Variant};
use ttt_protocol::{Mark, Square};

use crate::escape::escape;
use crate::ultimate_words::boards_won;

pub const RECONNECTING: &str = "Connection lost; reconnecting…";

/// It goes below links and commands that hold a loopback address.
pub const ONLY_ON_THIS_MACHINE: &str = "These work only on this machine. For others, start the \
    server with --listen 0.0.0.0:PORT, and give the address that it prints to --server.";

/// The first `most` of `items`, like `a, b and 3 more`.
pub fn first_few(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = items.len().saturating_sub(most);
    let shown = items.take(most).collect::<Vec<_>>().join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// `X wins`, `O wins`, `Draw` or `Aborted`. Scripts look for just these words.
pub fn who_won(ending: Ending) -> String {
    match ending.winner {
        Some(winner) => format!("{winner} wins"),
        None if ending.reason == Reason::Aborted => "Aborted".into(),
        None => "Draw".into(),
    }
}

/// What the loser did, if the game was not played out.
pub fn forfeit(reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::Resigned => Some("resigned"),
        Reason::Timeout => Some("ran out of time"),
        Reason::IllegalMove => Some("made an illegal move"),
        Reason::Disconnected => Some("left"),
        Reason::Crashed => Some("crashed"),
        _ => None,
    }
}

/// Who won and how, like `X wins: O resigned`.
pub fn ending(ending: Ending) -> String {
    let who = who_won(ending);
    match (ending.winner, forfeit(ending.reason)) {
        (Some(winner), Some(what)) => format!("{who}: {} {what}", winner.other()),
        (Some(_), None) if ending.reason == Reason::ThreeInARow => {
            format!("{who} with three in a row")
        }
        (Some(_), None) if ending.reason == Reason::MoreBoards => format!("{who} with more boards"),
        _ => who,
    }
}

/// The result in a word or two, as it is told to the side `me` or to a spectator.
pub fn headline(ending: Ending, me: Option<Mark>, players: &ByMark<Profile>) -> String {
    match (ending.winner, me) {
        (None, _) => who_won(ending),
        (Some(winner), None) => format!("{} wins", escape(&players[winner].name)),
        (Some(winner), Some(me)) if winner == me => "You win!".into(),
        (Some(_), Some(_)) => "You lose".into(),
    }
}

/// What goes below the [`headline`] of a game that has ended on `board`.
pub fn explanation(result: Ending, board: AnyBoard) -> String {
    match (result.winner, board) {
        (Some(winner), AnyBoard::Ultimate(moves)) if result.reason == Reason::MoreBoards => {
            let [more, fewer] = [winner, winner.other()].map(|it| boards_won(moves.board(), it));
            format!("{}, {more} to {fewer}. Nobody has three in a row.", ending(result))
        }
        (Some(_), _) => format!("{}.", ending(result)),
        (None, _) if result.reason == Reason::Aborted => {
            "A restart, or the end of a tournament, cut the game off. It does not count.".into()
        }
        (None, AnyBoard::Classic(_)) => "The board is full.".into(),
        (None, AnyBoard::Ultimate(moves)) => {
            let each = boards_won(moves.board(), Mark::X);
            format!("All boards are closed, and each side has won {each}.")
        }
    }
}

/// `2½` for five halves.
pub fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    }
}

/// Whom a seek waits for. It is plain about a name, which may be a mistyped level.
pub fn sought(player: Option<&str>) -> String {
    player.map_or_else(|| "an opponent".into(), |name| format!("the player {}", escape(name)))
}

pub fn renamed(old: &str, new: &str) -> String {
    format!("{} is now called {}.", escape(old), escape(new))
}

/// Like `bob wants a rematch`. The game is named if it is another than the `usual` one.
pub fn wish_for_rematch(name: &str, variant: Variant, usual: Variant) -> String {
    let game = if variant == usual { String::new() } else { format!(" at {}", game(variant)) };
    format!("{} wants a rematch{game}", escape(name))
}

pub fn game(variant: Variant) -> &'static str {
    ByVariant { classic: "classic tic-tac-toe", ultimate: "Ultimate tic-tac-toe" }[variant]
}

/// The game's name, where it needs saying. The classic game goes without.
pub fn unusual_game(variant: Variant) -> Option<&'static str> {
    variant.unless_classic().map(game)
}

/// What a blunder does, like `turns a draw into a loss`.
pub fn blunder(step: &Step) -> String {
    format!("turns a {} into a {}", step.best, step.worth)
}

/// `A1, B2 or C3`.
pub fn any_of(squares: &[Square]) -> String {
    let names: Vec<String> = squares.iter().map(Square::to_string).collect();
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Whole points, with `?` while the rating is provisional.
pub fn rating(points: i32, provisional: bool) -> String {
    if provisional { format!("{points}?") } else { points.to_string() }
}

/// A player's rating, unless it is a guest.
pub fn rating_of(player: &Profile) -> Option<String> {
    Some(rating(player.rating?, player.provisional == Some(true)))
}

/// A player's name and rating, like `ada (1662?)`.
pub fn name_and_rating(player: &Profile) -> String {
    let name = escape(&player.name);
    match rating_of(player) {
        Some(rating) => format!("{name} ({rating})"),
        None => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ending_has_the_words_that_scripts_look_for() {
        for (winner, reason, words) in [
            (Some(Mark::X), Reason::ThreeInARow, "X wins with three in a row"),
            (Some(Mark::X), Reason::MoreBoards, "X wins with more boards"),
            (Some(Mark::X), Reason::IllegalMove, "X wins: O made an illegal move"),
            (Some(Mark::O), Reason::Resigned, "O wins: X resigned"),
            (Some(Mark::O), Reason::Timeout, "O wins: X ran out of time"),
            (Some(Mark::O), Reason::Disconnected, "O wins: X left"),
            (Some(Mark::O), Reason::Crashed, "O wins: X crashed"),
            (Some(Mark::O), Reason::Unknown, "O wins"),
            (None, Reason::BoardFull, "Draw"),
            (None, Reason::Aborted, "Aborted"),
        ] {
            assert_eq!(ending(Ending { winner, reason }), words);
        }
    }
}
