//! The limits that the system sets for the user.

use std::io;

pub const HOW_TO_RAISE: &str = "close other programs";

const ERROR_TOO_MANY_OPEN_FILES: i32 = 4;
const ERROR_NO_SYSTEM_RESOURCES: i32 = 1450;
const ERROR_COMMITMENT_LIMIT: i32 = 1455;

pub fn is_shortage(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::OutOfMemory
        || matches!(
            error.raw_os_error(),
            Some(ERROR_TOO_MANY_OPEN_FILES | ERROR_NO_SYSTEM_RESOURCES | ERROR_COMMITMENT_LIMIT)
        )
}

/// Its shells set none.
pub fn inherited() -> Vec<String> {
    Vec::new()
}
