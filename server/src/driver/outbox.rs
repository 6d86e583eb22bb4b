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
pub struct Outbox(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    lines: Vec<u8>,
    closed: bool,
    /// The task that empties it, while that waits.
    writer: Option<Waker>,
}

impl Outbox {
    /// Adds whole lines. If too much is unread already, it closes instead, and says so.
    pub fn push(&self, lines: &[u8]) {
        self.update(|state| {
            if state.lines.len() < limits::UNREAD_BYTES {
                state.lines.extend_from_slice(lines);
            } else {
                let why = "over 1 MiB of messages were left unread; read them as they come";
                state.close_with(Problem::new(Code::Limit, why));
            }
        });
    }

    /// What it holds is still written, and nothing is added any more.
    pub fn close(&self) {
        self.update(|state| state.closed = true);
    }

    pub fn close_with(&self, problem: Problem) {
        self.update(|state| state.close_with(problem));
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }

    /// Waits for lines, and takes them all. `None` once it is closed and empty.
    pub fn take(&self) -> impl Future<Output = Option<Vec<u8>>> {
        self.wait(|state| {
            if !state.lines.is_empty() {
                Poll::Ready(Some(mem::take(&mut state.lines)))
            } else if state.closed {
                Poll::Ready(None)
            } else {
                Poll::Pending
            }
        })
    }

    /// Waits until it is closed. Only the task that calls [`take`](Self::take) may call this.
    pub fn closed(&self) -> impl Future<Output = ()> {
        self.wait(|state| if state.closed { Poll::Ready(()) } else { Poll::Pending })
    }

    fn wait<T>(&self, poll: impl Fn(&mut State) -> Poll<T>) -> impl Future<Output = T> {
        poll_fn(move |context| {
            let mut state = self.lock();
            let polled = poll(&mut state);
            let is_registered =
                state.writer.as_ref().is_some_and(|old| old.will_wake(context.waker()));
            if polled.is_pending() && !is_registered {
                state.writer = Some(context.waker().clone());
            }
            polled
        })
    }

    /// Makes a change, unless the outbox is closed, and wakes the task that empties it.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.lock();
        if !state.closed {
            change(&mut state);
        }
        let writer = state.writer.take();
        drop(state);
        if let Some(writer) = writer {
            writer.wake();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn close_with(&mut self, problem: Problem) {
        encode(&ServerMessage::Error(problem), &mut self.lines);
        self.closed = true;
    }
}
