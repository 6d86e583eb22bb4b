//! Work on files, which may be huge.

use std::io;

use tokio::task::spawn_blocking;

use super::error::{ComputerError, LoadError};

/// Does `work` on another thread, since this one is timing other players.
pub async fn on_another_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, LoadError> + Send + 'static,
) -> Result<T, LoadError> {
    spawn_blocking(work).await.map_err(|failed| ComputerError::Io(io::Error::from(failed)))?
}
