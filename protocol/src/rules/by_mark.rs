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

#[cfg_attr(not(feature = "internal"), expect(dead_code, reason = "the programs use the rest"))]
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

    /// Converts both values.
    pub fn map<U>(self, mut convert: impl FnMut(T) -> U) -> ByMark<U> {
        ByMark { x: convert(self.x), o: convert(self.o) }
    }

    /// Borrows both values.
    pub fn as_ref(&self) -> ByMark<&T> {
        ByMark { x: &self.x, o: &self.o }
    }

    /// Gives each side the other's value.
    pub fn swapped(self) -> Self {
        Self { x: self.o, o: self.x }
    }

    /// X's value, then O's.
    pub fn into_array(self) -> [T; 2] {
        [self.x, self.o]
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

/// X's value, then O's.
impl<T> IntoIterator for ByMark<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 2>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_array().into_iter()
    }
}
