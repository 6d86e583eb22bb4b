//! Three in a row, among nine places. A set of places has a bit for each, in reading order.

/// An octal digit is a row, the top row last.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// All nine places.
pub const FULL: u16 = 0o777;

/// Those of `marks` that stand three in a row.
pub const fn lines_in(marks: u16) -> u16 {
    let mut in_lines = 0;
    let mut index = 0;
    while index < LINES.len() {
        if marks & LINES[index] == LINES[index] {
            in_lines |= LINES[index];
        }
        index += 1;
    }
    in_lines
}
