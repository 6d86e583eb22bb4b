//! Which games a connection may hear of.

use ttt_protocol::wire::{Code, Problem, Variant};

/// The classic game, and those that a hello has named. A client of the first release could not read
/// a large board.
#[derive(Clone, Copy, Debug)]
pub struct KnownVariants {
    pub knows_ultimate: bool,
}

impl KnownVariants {
    pub fn contains(self, variant: Variant) -> bool {
        variant == Variant::Classic || self.knows_ultimate
    }

    pub fn check(self, variant: Variant) -> Result<(), Problem> {
        if self.contains(variant) {
            return Ok(());
        }
        let why = format!(
            "that is of the variant {variant}, which this client has not said that it plays; use a \
             newer client, or put \"variants\":[\"{variant}\"] into the hello"
        );
        Err(Problem::new(Code::UnsupportedVariant, why))
    }
}
