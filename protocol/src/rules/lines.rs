//! Three in a row, among nine places. A set of places has a bit for each, in reading order.

/// An octal digit is a row, the top row last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// All nine places.
pub const FULL: u16 = 0o777;

/// Those of `marks` that stand three in a row.
pub fn lines_in(marks: u16) -> u16 {
    LINES.into_iter().filter(|line| marks & line == *line).fold(0, |all, line| all | line)
}
