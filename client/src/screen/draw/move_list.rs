//! A game's moves, in one row.

use ratatui::text::{Line, Span};

use super::theme::{self, FAINT, PLAIN, WARNING};
use crate::screen::scene::ListedMove;

/// A square's name and a space.
const MOVE_WIDTH: usize = 3;

/// Where they do not all fit, it has those that lead up to the current one, or to the last.
pub fn line(moves: &[ListedMove], width: u16) -> Line<'static> {
    let width = usize::from(width);
    if MOVE_WIDTH * moves.len() <= width + 1 {
        return all_of(moves, width);
    }
    // Two columns are for the `…` that stands for the others.
    let count = (width - 1) / MOVE_WIDTH;
    let current = moves.iter().position(|listed| listed.is_current);
    let end = current.map_or(moves.len(), |index| count.max(index + 1));
    let mut line = all_of(&moves[end - count..end], width);
    if end > count {
        line.spans.insert(0, Span::styled("… ", FAINT));
    } else {
        line.push_span(Span::styled("…", FAINT));
    }
    line
}

/// A blunder is followed by `?`, which stands in for the space where the list would not fit.
fn all_of(moves: &[ListedMove], width: usize) -> Line<'static> {
    let blunders = moves.iter().filter(|listed| listed.is_blunder).count();
    let is_tight = MOVE_WIDTH * moves.len() + blunders > width + 1;
    let spans = |listed: &ListedMove| {
        let style = theme::side(listed.mark);
        let style = if listed.is_current { style.bold().reversed() } else { style };
        let after = match (listed.is_blunder, is_tight) {
            (true, true) => Span::styled("?", WARNING.bold()),
            (true, false) => Span::styled("? ", WARNING.bold()),
            (false, _) => Span::styled(" ", PLAIN),
        };
        [Span::styled(listed.square.to_string(), style), after]
    };
    moves.iter().flat_map(spans).collect()
}
