//! The one wording of Ultimate's rules and small boards, for lines and the full screen.

use ttt_protocol::ultimate::{Board, SmallBoard, Square};
use ttt_protocol::{Mark, Outcome};

pub const RULES: &str = "Win three small boards in a row, or else the most. Your square sends your \
    opponent to the matching board: top left to top left, and so on.";

/// Where the next move must be, like `in the top right board`.
pub fn where_to_play(board: Board) -> String {
    board.due().map_or("in any open board".into(), |due| format!("in the {due} board"))
}

/// Where `square` would send the opponent, like `F6 sends O to the top right board.`
pub fn destination(board: Board, square: Square) -> Option<String> {
    let after = board.play(square).ok()?;
    Some(match (after.turn(), after.due()) {
        (None, _) => format!("{square} ends the game."),
        (Some(next), Some(due)) => format!("{square} sends {next} to the {due} board."),
        (Some(next), None) => format!("{square} lets {next} play anywhere."),
    })
}

/// The squares of a small board, like `G7 to I9`.
pub fn squares_of(small: SmallBoard) -> String {
    let [_, _, top_right, _, _, _, bottom_left, _, _] = SmallBoard::ALL;
    format!("{} to {}", Square::within(small, bottom_left), Square::within(small, top_right))
}

/// Who has which small boards, like `X has: top left, centre. Drawn: top right.`
pub fn owners(board: Board) -> Option<String> {
    let groups = [
        ("X has", Outcome::Win(Mark::X)),
        ("O has", Outcome::Win(Mark::O)),
        ("Drawn", Outcome::Draw),
    ];
    let mut sentences = Vec::new();
    for (label, outcome) in groups {
        let places: Vec<String> = closed_as(board, outcome).map(|it| it.to_string()).collect();
        if !places.is_empty() {
            sentences.push(format!("{label}: {}.", places.join(", ")));
        }
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// How many small boards a side has won.
pub fn boards_won(board: Board, mark: Mark) -> usize {
    closed_as(board, Outcome::Win(mark)).count()
}

fn closed_as(board: Board, outcome: Outcome) -> impl Iterator<Item = SmallBoard> {
    SmallBoard::ALL.into_iter().filter(move |&small| board.outcome_of(small) == Some(outcome))
}
