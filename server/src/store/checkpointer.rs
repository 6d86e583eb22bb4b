//! Folds the WAL into the database on a thread of its own, so that play does not wait for the disk.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rusqlite::Connection;

/// How long commits may gather before they are synced, and so about what a power cut can undo.
const PAUSE: Duration = Duration::from_millis(500);

pub(super) struct Checkpointer {
    /// A checkpoint is coming already.
    due: Arc<AtomicBool>,
    /// `None` only while it is being dropped.
    running: Option<(SyncSender<()>, JoinHandle<()>)>,
}

impl Checkpointer {
    pub fn start(db: Connection) -> io::Result<Self> {
        let due = Arc::new(AtomicBool::new(false));
        let (wake, woken) = mpsc::sync_channel(1);
        let thread = thread::Builder::new().name("checkpointer".into()).spawn({
            let due = due.clone();
            move || run(&db, &woken, &due)
        })?;
        Ok(Self { due, running: Some((wake, thread)) })
    }

    /// Tells of a commit. Without one, the thread never wakes.
    pub fn wake(&self) {
        let was_due = self.due.swap(true, Ordering::SeqCst);
        if !was_due && let Some((wake, _)) = &self.running {
            // It fails only if the thread has died, and then the writer's own checkpoints remain.
            let _ = wake.try_send(());
        }
    }
}

/// Runs until the sender of `woken` is dropped.
fn run(db: &Connection, woken: &Receiver<()>, due: &AtomicBool) {
    while woken.recv().is_ok() {
        // Nobody wakes it while `due` is set, so this is a pause that only the end cuts short.
        if woken.recv_timeout(PAUSE) != Err(RecvTimeoutError::Timeout) {
            return;
        }
        due.store(false, Ordering::SeqCst);
        // The WAL still holds everything. If the disk is full, a commit will say so.
        if let Err(error) = db.execute_batch("PRAGMA wal_checkpoint(PASSIVE)") {
            tracing::debug!(%error, "a checkpoint failed");
        }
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
