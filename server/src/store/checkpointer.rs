//! Folds the WAL into the database on a thread of its own, so that play does not wait for the disk.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

use super::failure::Failure;
use super::file;

/// How long commits may gather before they are synced, and so about what a power cut can undo.
const PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Checkpointer {
    /// There are commits that the thread has not yet seen to.
    due: Arc<AtomicBool>,
    /// `None` only while it is being dropped.
    running: Option<(SyncSender<()>, JoinHandle<()>)>,
}

struct Wal {
    db: Connection,
    /// SQLite keeps no locks on this file, so it can safely be opened beside SQLite.
    file: File,
}

impl Checkpointer {
    /// The database must be open already, in WAL mode.
    pub fn start(path: &Path) -> Result<Self, Failure> {
        let db = file::open_again(path)?;
        // While it waited for a reader, it would keep the writer out.
        db.busy_timeout(Duration::ZERO)?;
        let name = file::beside(path, "-wal");
        let file = File::options().write(true).open(&name);
        let wal = Wal { db, file: file.map_err(|cause| Failure::of_file(&name, cause))? };

        let due = Arc::new(AtomicBool::new(false));
        let (wake, woken) = mpsc::sync_channel(1);
        let thread = thread::Builder::new().name("checkpointer".into()).spawn({
            let due = due.clone();
            move || run(&wal, &woken, &due)
        });
        let thread = thread.map_err(|cause| Failure::Resources(cause.to_string()))?;
        Ok(Self { due, running: Some((wake, thread)) })
    }

    /// Tells of a commit. Without one, the thread never wakes.
    pub fn wake(&self) {
        let was_due = self.due.swap(true, Ordering::SeqCst);
        if !was_due && let Some((wake, _)) = &self.running {
            // If the thread has died, the writer's own checkpoints remain.
            let _ = wake.try_send(());
        }
    }
}

/// Runs until the sender of `woken` is dropped.
fn run(wal: &Wal, woken: &Receiver<()>, due: &AtomicBool) {
    let mut is_empty = true;
    loop {
        let wait = if is_empty { Duration::MAX } else { PAUSE };
        match woken.recv_timeout(wait) {
            Ok(()) => {
                // Nobody wakes it while `due` is set, so only the end cuts this pause short.
                if woken.recv_timeout(PAUSE) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
                due.store(false, Ordering::SeqCst);
                wal.sync();
                is_empty = false;
            }
            // Emptying keeps the writer out for a moment, so it waits until play has stopped.
            Err(RecvTimeoutError::Timeout) => {
                is_empty = wal.checkpoint("PASSIVE") && wal.checkpoint("TRUNCATE");
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

impl Wal {
    /// A checkpoint syncs the WAL, but not if a reader, such as a backup, keeps it from its work.
    fn sync(&self) {
        if !self.checkpoint("PASSIVE")
            && let Err(error) = self.file.sync_data()
        {
            tracing::debug!(%error, "the WAL could not be synced");
        }
    }

    /// Returns whether all of the WAL is in the database now.
    fn checkpoint(&self, mode: &str) -> bool {
        let outcome = self.db.query_one(&format!("PRAGMA wal_checkpoint({mode})"), [], |row| {
            let (was_busy, pages, folded_pages): (bool, i64, i64) = row.try_into()?;
            Ok(!was_busy && folded_pages == pages)
        });
        // The WAL still holds everything. If the disk is full, a commit will say so.
        outcome.inspect_err(|error| tracing::debug!(%error, "a checkpoint failed")).unwrap_or(false)
    }
}

impl Drop for Checkpointer {
    fn drop(&mut self) {
        if let Some((wake, thread)) = self.running.take() {
            drop(wake);
            // A panic there has been printed already.
            let _ = thread.join();
        }
    }
}
