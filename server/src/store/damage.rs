//! A row with a value that no server writes is damaged. That costs only whoever needs the row.

use rusqlite::types::FromSqlError;
use rusqlite::{Error, Result};

/// Whether `error` is the fault of one row, and not of the database as a whole.
pub(super) fn is_damage(error: &Error) -> bool {
    matches!(
        error,
        Error::FromSqlConversionFailure(..)
            | Error::IntegralValueOutOfRange(..)
            | Error::InvalidColumnType(..)
            | Error::Utf8Error(..)
    )
}

pub(super) fn unless_damaged<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(error) if is_damage(&error) => Ok(None),
        other => other.map(Some),
    }
}

pub(super) fn damage(what: String) -> Error {
    FromSqlError::Other(what.into()).into()
}

pub(super) fn bad(column: &str) -> Error {
    damage(format!("a row has a bad value in {column}"))
}
