//! The board of Ultimate: where one may play, who owns what, and where a move would lead.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use ttt_protocol::Mark;
use ttt_protocol::internal::AnySquare;
use ttt_protocol::ultimate::{Board, SmallBoard, Square};

use super::mark;
use super::pointers::{LAST_MOVE, flank, frame};
use super::small_board::{SmallBoardView, draw_lines};
use super::theme::{self, FAINT, PLAIN};
use super::ultimate_geometry::UltimateGeometry;
use crate::screen::input::{Action, ClickTarget};
use crate::screen::scene::Grid;

const CENTRE: SmallBoard = SmallBoard::ALL[4];

struct Drawing {
    board: Board,
    /// The side to move, unless the game has been cut short.
    mover: Option<Mark>,
    cursor: Option<Square>,
    geometry: UltimateGeometry,
    corner: Position,
}

/// Draws the `grid`, whose position is `board`. Returns the squares, to be clicked.
pub fn draw(
    grid: &Grid,
    board: Board,
    geometry: UltimateGeometry,
    corner: Position,
    buffer: &mut Buffer,
) -> Vec<ClickTarget> {
    let mover = board.turn().filter(|_| !grid.is_final);
    let drawing = Drawing { board, mover, cursor: ultimate_square(grid.cursor), geometry, corner };
    for small in SmallBoard::ALL {
        drawing.small_board(small, buffer);
    }
    drawing.coordinates(buffer);
    if let Some(last) = ultimate_square(grid.last) {
        drawing.last_move(last, buffer);
    }
    drawing.cursor(buffer);

    let target = |square| (geometry.click_area(square, corner), Action::Click(square.into()));
    SmallBoard::ALL.into_iter().flat_map(squares_of).map(target).collect()
}

impl Drawing {
    fn small_board(&self, small: SmallBoard, buffer: &mut Buffer) {
        let view = self.view_of(small);
        let area = self.geometry.small_board(small, self.corner);
        view.draw_frame(area, buffer);
        if view.owner().is_some() {
            view.draw_owner(self.geometry.owners_mark, area, buffer);
            return;
        }
        if view.mover.is_some() && self.geometry.has_lines() {
            draw_lines(area, self.area(Square::within(small, CENTRE)), buffer);
        }
        for square in squares_of(small) {
            self.square(square, &view, buffer);
        }
    }

    fn view_of(&self, small: SmallBoard) -> SmallBoardView {
        let after_cursor = self.cursor.and_then(|square| self.board.play(square).ok());
        SmallBoardView {
            outcome: self.board.outcome_of(small),
            has_won: self.board.winning_boards().any(|won| won == small),
            mover: self.mover.filter(|_| may_play_in(self.board, small)),
            is_due: self.board.due() == Some(small),
            next: after_cursor.filter(|&after| may_play_in(after, small)).and_then(Board::turn),
        }
    }

    fn square(&self, square: Square, view: &SmallBoardView, buffer: &mut Buffer) {
        let area = self.area(square);
        let Some(mark) = self.board.get(square) else {
            // Where there are lines, they show the squares.
            if view.mover.is_none() || !self.geometry.has_lines() {
                let style = view.mover.map_or(FAINT, theme::side);
                Line::styled("·", style).centered().render(middle(area), buffer);
            }
            return;
        };
        let style = if view.outcome.is_some() { FAINT } else { theme::side(mark).bold() };
        self.mark(mark, area, style, buffer);
    }

    fn mark(&self, mark: Mark, area: Rect, style: Style, buffer: &mut Buffer) {
        match self.geometry.mark {
            Some(size) => mark::draw(mark, size, area, style, buffer),
            None => buffer.set_string(area.x + area.width / 2, area.y, mark.to_string(), style),
        }
    }

    /// It stands out even on a board that it has won, as a letter upon the owner's mark.
    fn last_move(&self, square: Square, buffer: &mut Buffer) {
        let Some(mark) = self.board.get(square) else { return };
        let style = theme::side(mark).bold();
        let view = self.view_of(square.small_board());
        let row = middle(self.area(square));
        if view.owner().is_none() {
            flank(LAST_MOVE, row, style, buffer);
        } else if !view.has_won {
            let [left, right] = LAST_MOVE;
            let x = row.x + (row.width - 3) / 2;
            buffer.set_string(x, row.y, format!("{left}{mark}{right}"), style.reversed());
        }
    }

    fn cursor(&self, buffer: &mut Buffer) {
        let (Some(square), Some(mover)) = (self.cursor, self.mover) else { return };
        let area = self.area(square);
        let style = theme::side(mover).bold();
        let is_legal = self.board.play(square).is_ok();
        if area.height == 1 {
            flank(["[", "]"], area, style, buffer);
        } else {
            frame(area, style, buffer);
        }
        if is_legal && area.height > 1 {
            Line::styled(square.to_string(), style).centered().render(middle(area), buffer);
        } else if is_legal {
            buffer.set_style(area, style.reversed());
        }
    }

    /// The cursor's column and row stand out.
    fn coordinates(&self, buffer: &mut Buffer) {
        let style = |is_cursors| if is_cursors { PLAIN.bold() } else { FAINT };
        let bottom = self.corner.y + self.geometry.size().height - 1;
        for (index, (letter, number)) in (0..).zip(('A'..='I').zip(('1'..='9').rev())) {
            let on_diagonal = Square::new(index, index).expect("there are nine rows and columns");
            let area = self.area(on_diagonal);
            let is_its_row = self.cursor.is_some_and(|cursor| cursor.row() == index);
            let is_its_column = self.cursor.is_some_and(|cursor| cursor.col() == index);
            buffer.set_string(self.corner.x, middle(area).y, number.to_string(), style(is_its_row));
            let x = area.x + area.width / 2;
            buffer.set_string(x, bottom, letter.to_string(), style(is_its_column));
        }
    }

    fn area(&self, square: Square) -> Rect {
        self.geometry.square(square, self.corner)
    }
}

fn may_play_in(board: Board, small: SmallBoard) -> bool {
    board.legal().any(|square| square.small_board() == small)
}

fn squares_of(small: SmallBoard) -> [Square; 9] {
    SmallBoard::ALL.map(|place| Square::within(small, place))
}

fn ultimate_square(square: Option<AnySquare>) -> Option<Square> {
    match square? {
        AnySquare::Ultimate(square) => Some(square),
        AnySquare::Classic(_) => None,
    }
}

fn middle(area: Rect) -> Rect {
    Rect { y: area.y + area.height / 2, height: 1, ..area }
}
