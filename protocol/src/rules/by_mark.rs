//! A pair of values that is indexed by side.

use std::ops::{Index, IndexMut};

use super::mark::Mark;

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ByMark<T> {
    /// X's value.
    pub x: T,
    /// O's value.
    pub o: T,
}

impl<T> ByMark<T> {
    /// Makes X's value, then O's.
    pub fn from_fn(mut make: impl FnMut(Mark) -> T) -> Self {
        Self { x: make(Mark::X), o: make(Mark::O) }
    }

    /// Gives `mine` to `mark`, and `theirs` to its opponent.
    pub fn seen_from(mark: Mark, mine: T, theirs: T) -> Self {
        match mark {
            Mark::X => Self { x: mine, o: theirs },
            Mark::O => Self { x: theirs, o: mine },
        }
    }

    /// The first side whose value fits.
    pub fn find(&self, mut fits: impl FnMut(&T) -> bool) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| fits(&self[mark]))
    }
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::X => &self.x,
            Mark::O => &self.o,
        }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::X => &mut self.x,
            Mark::O => &mut self.o,
        }
    }
}
