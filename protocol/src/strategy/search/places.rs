//! Sets of the nine places of a grid, and tables that answer questions about them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::lines::{FULL, lines_in};

const SETS: usize = FULL as usize + 1;

/// Some squares of a small board, or some of the small boards. A place is 0 to 8, in reading order.
/// Nine bits would fit a `u16`, but whole words are a little faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Places(u32);

impl Places {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(FULL as u32);

    pub fn only(place: u8) -> Self {
        Self(1 << place)
    }

    /// The places for which `belongs` holds.
    pub fn from_fn(belongs: impl Fn(u8) -> bool) -> Self {
        (0..9).filter(|&place| belongs(place)).map(Self::only).fold(Self::NONE, Self::bitor)
    }

    /// These places if `condition` holds, and otherwise none. It needs no branch, which matters
    /// because a processor cannot predict the conditions of a random game.
    pub fn when(self, condition: bool) -> Self {
        Self(self.0 * u32::from(condition))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, place: u8) -> bool {
        self.overlaps(Self::only(place))
    }

    pub fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn len(self) -> u8 {
        self.facts().len
    }

    /// The place that has `index` others before it. The index must be less than the length.
    pub fn nth(self, index: u8) -> u8 {
        self.facts().members[usize::from(index)]
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        let facts = self.facts();
        facts.members[..usize::from(facts.len)].iter().copied()
    }

    /// Whether three of them stand in a row.
    pub fn has_line(self) -> bool {
        self.facts().has_line
    }

    /// The places that would each make three in a row with these.
    pub fn completing(self) -> Self {
        self.facts().completing
    }

    fn facts(self) -> &'static Facts {
        // The remainder changes nothing, but spares the check of the index.
        &FACTS[self.0 as usize % SETS]
    }
}

impl BitAnd for Places {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Places {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Places {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// What is worked out for one set when the program is compiled.
#[derive(Clone, Copy)]
#[repr(align(16))]
struct Facts {
    len: u8,
    members: [u8; 9],
    has_line: bool,
    completing: Places,
}

static FACTS: [Facts; SETS] = {
    let mut all = [Facts::of(0); SETS];
    let mut set = 1;
    while set <= FULL {
        all[set as usize] = Facts::of(set);
        set += 1;
    }
    all
};

impl Facts {
    const fn of(set: u16) -> Self {
        let has_line = lines_in(set) != 0;
        let mut facts = Self { len: 0, members: [0; 9], has_line, completing: Places::NONE };
        let mut place = 0;
        while place < 9 {
            let bit = 1 << place;
            if set & bit != 0 {
                facts.members[facts.len as usize] = place;
                facts.len += 1;
            } else if lines_in(set | bit) & bit != 0 {
                facts.completing.0 |= bit as u32;
            }
            place += 1;
        }
        facts
    }
}
