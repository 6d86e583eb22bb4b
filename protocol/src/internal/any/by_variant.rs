//! A value for each game.

use std::ops::{Index, IndexMut};

use crate::rules::Variant;

/// Every variant, the default first.
pub const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::Ultimate];

/// One value for each variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ByVariant<T> {
    /// The classic game's value.
    pub classic: T,
    /// Ultimate's value.
    pub ultimate: T,
}

impl<T> ByVariant<T> {
    /// Makes the value for each variant.
    pub fn from_fn(mut make: impl FnMut(Variant) -> T) -> Self {
        Self { classic: make(Variant::Classic), ultimate: make(Variant::Ultimate) }
    }
}

impl<T> Index<Variant> for ByVariant<T> {
    type Output = T;

    fn index(&self, variant: Variant) -> &T {
        match variant {
            Variant::Classic => &self.classic,
            Variant::Ultimate => &self.ultimate,
        }
    }
}

impl<T> IndexMut<Variant> for ByVariant<T> {
    fn index_mut(&mut self, variant: Variant) -> &mut T {
        match variant {
            Variant::Classic => &mut self.classic,
            Variant::Ultimate => &mut self.ultimate,
        }
    }
}
