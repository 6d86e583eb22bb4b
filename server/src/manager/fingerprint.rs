//! A name or a room as a number.

use sha2::{Digest, Sha256};
use ttt_protocol::internal::NameKey;

/// The same for all spellings. It is cheap to copy and to compare, and a room can be stored by it
/// without its name, which is its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub i64);

impl Fingerprint {
    pub(super) fn of(key: &NameKey) -> Self {
        let hash = Sha256::digest(key.as_str());
        let first_bytes = hash.first_chunk().expect("a hash has 32 bytes");
        Self(i64::from_le_bytes(*first_bytes))
    }
}
