//! The bytes that wait to be written to one connection.

use std::future::poll_fn;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use ttt_protocol::internal::encode;
use ttt_protocol::wire::{Code, Problem, ServerMessage};

use crate::limits;

/// Anyone may fill it, without ever waiting. One task empties it, with one write for all it holds.
#[derive(Clone, Default)]
pub struct Outbox(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    lines: Vec<u8>,
    closed: bool,
    /// The task that empties it, while that waits.
    writer: Option<Waker>,
}

impl Outbox {
    /// Adds whole lines. If too much is unread already, it closes instead, and says so.
    pub fn push(&self, lines: &[u8]) {
        self.update(|contents| {
            if contents.lines.len() < limits::UNREAD_BYTES {
                contents.lines.extend_from_slice(lines);
            } else {
                let why = "over 1 MiB of messages were left unread; read them as they come";
                contents.close_with(Problem::new(Code::Limit, why));
            }
        });
    }

    /// What it holds is still written, and nothing is added any more.
    pub fn close(&self) {
        self.update(|contents| contents.closed = true);
    }

    pub fn close_with(&self, problem: Problem) {
        self.update(|contents| contents.close_with(problem));
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }

    /// Waits for lines, and takes them all. `None` once it is closed and empty.
    pub fn take(&self) -> impl Future<Output = Option<Vec<u8>>> {
        self.wait(|contents| {
            if !contents.lines.is_empty() {
                Poll::Ready(Some(mem::take(&mut contents.lines)))
            } else if contents.closed {
                Poll::Ready(None)
            } else {
                Poll::Pending
            }
        })
    }

    /// Waits until it is closed. Only the task that calls [`take`](Self::take) may call this.
    pub fn closed(&self) -> impl Future<Output = ()> {
        self.wait(|contents| if contents.closed { Poll::Ready(()) } else { Poll::Pending })
    }

    fn wait<T>(&self, poll: impl Fn(&mut Contents) -> Poll<T>) -> impl Future<Output = T> {
        poll_fn(move |context| {
            let mut contents = self.lock();
            let polled = poll(&mut contents);
            let is_registered =
                contents.writer.as_ref().is_some_and(|old| old.will_wake(context.waker()));
            if polled.is_pending() && !is_registered {
                contents.writer = Some(context.waker().clone());
            }
            polled
        })
    }

    /// Makes a change, unless the outbox is closed, and wakes the task that empties it.
    fn update(&self, change: impl FnOnce(&mut Contents)) {
        let mut contents = self.lock();
        if !contents.closed {
            change(&mut contents);
        }
        let writer = contents.writer.take();
        drop(contents);
        if let Some(writer) = writer {
            writer.wake();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn close_with(&mut self, problem: Problem) {
        encode(&ServerMessage::Error(problem), &mut self.lines);
        self.closed = true;
    }
}
