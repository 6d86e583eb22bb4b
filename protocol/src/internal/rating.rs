//! A name's rating and results, as they are shown.

/// A Glicko-2 rating, in whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    /// The rating itself.
    pub points: i32,
    /// How uncertain it is.
    pub deviation: i32,
}

/// How a name's rated games have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Rating {
    /// A rating whose deviation is above this is provisional. It takes about ten games against
    /// equals to get below, and games against far weaker players never do.
    pub const SETTLED_DEVIATION: i32 = 110;

    /// Whether it is too uncertain to trust.
    pub fn is_provisional(self) -> bool {
        self.deviation > Self::SETTLED_DEVIATION
    }
}
