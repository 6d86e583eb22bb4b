//! Where the parts of an Ultimate board are, at each of its sizes.

use ratatui::layout::{Position, Rect, Size};
use ttt_protocol::ultimate::{SmallBoard, Square};

/// The columns left of the grid, for the rows' numbers.
const MARGIN: u16 = 2;

/// The measures of an Ultimate board, in characters.
#[derive(Clone, Copy)]
pub struct UltimateGeometry {
    square: Size,
    /// From one square to the next. At the smallest size, neighbours share their pointers' column.
    step: Size,
    /// Between a small board's frame and its squares.
    padding: Size,
    /// The columns between two small boards.
    gap: u16,
    /// Of a square's mark, in pixels. Without it, the mark is a letter.
    pub mark: Option<u16>,
    /// Of the mark on a small board that is won, in pixels.
    pub owners_mark: u16,
}

impl UltimateGeometry {
    /// The size for 80×24.
    const USUAL: Self = Self {
        square: Size::new(3, 1),
        step: Size::new(4, 2),
        padding: Size::ZERO,
        gap: 1,
        mark: None,
        owners_mark: 8,
    };

    /// Largest first.
    const ALL: [Self; 5] = [
        Self {
            square: Size::new(8, 3),
            step: Size::new(9, 4),
            mark: Some(6),
            owners_mark: 18,
            ..Self::USUAL
        },
        Self {
            square: Size::new(5, 1),
            step: Size::new(6, 2),
            padding: Size::new(0, 1),
            owners_mark: 10,
            ..Self::USUAL
        },
        Self::USUAL,
        Self { step: Size::new(3, 1), owners_mark: 6, ..Self::USUAL },
        Self { step: Size::new(2, 1), gap: 0, owners_mark: 6, ..Self::USUAL },
    ];

    pub fn within(room: Size) -> Self {
        let fits = |it: &Self| it.size().width <= room.width && it.size().height <= room.height;
        let [.., smallest] = Self::ALL;
        Self::ALL.into_iter().find(fits).unwrap_or(smallest)
    }

    /// Of the whole board, with its coordinates.
    pub fn size(self) -> Size {
        let small = self.small_size();
        Size::new(MARGIN + 3 * small.width + 2 * self.gap, 3 * small.height + 1)
    }

    /// Whether there is room for lines between the squares.
    pub fn has_lines(self) -> bool {
        self.step.height > self.square.height
    }

    /// The area of a small board with its frame, in a whole board whose top left is `corner`.
    pub fn small_board(self, small: SmallBoard, corner: Position) -> Rect {
        let first = Square::within(small, SmallBoard::ALL[0]);
        let Size { width, height } = self.small_size();
        let x = corner.x + MARGIN + u16::from(first.col() / 3) * (width + self.gap);
        let y = corner.y + u16::from(first.row() / 3) * height;
        Rect::new(x, y, width, height)
    }

    pub fn square(self, square: Square, corner: Position) -> Rect {
        let small = self.small_board(square.small_board(), corner);
        let x = small.x + 1 + self.padding.width + u16::from(square.col() % 3) * self.step.width;
        let y = small.y + 1 + self.padding.height + u16::from(square.row() % 3) * self.step.height;
        Rect::new(x, y, self.square.width, self.square.height)
    }

    /// The part of a square that takes a click, which is no neighbour's.
    pub fn click_area(self, square: Square, corner: Position) -> Rect {
        let area = self.square(square, corner);
        Rect { width: area.width.min(self.step.width), ..area }
    }

    fn small_size(self) -> Size {
        let length = |square, step, padding| 2 * step + square + 2 * padding + 2;
        Size::new(
            length(self.square.width, self.step.width, self.padding.width),
            length(self.square.height, self.step.height, self.padding.height),
        )
    }
}
