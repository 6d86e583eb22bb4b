//! How sure it is that a file holds its author's player.

use serde::{Deserialize, Serialize};

/// It decides between the files of one student, be it that they load or that they fail to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Confidence {
    /// Nothing in it looks like a player.
    None,
    /// It moves at random.
    Random,
    Possible,
    Likely,
    /// It is just what a homework asks for, or what the teacher has named.
    #[default]
    Certain,
}
