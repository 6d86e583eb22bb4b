//! The bytes that wait to be written to one connection.

use std::future::poll_fn;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use tokio_util::sync::CancellationToken;
use ttt_protocol::internal::encode;
use ttt_protocol::wire::{Code, Problem, ServerMessage};

use super::backlog::{Backlog, Stall};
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
    /// While the peer does not take what was last taken from here.
    stall: Option<Stall>,
}

impl Outbox {
    /// Adds whole lines. If too much is unread already, it closes instead, and says so.
    pub fn push(&self, lines: &[u8]) {
        self.update(|contents| {
            if contents.lines.len() < limits::UNREAD_BYTES {
                let before = contents.lines.capacity();
                contents.lines.extend_from_slice(lines);
                if let Some(stall) = &contents.stall {
                    stall.add(contents.lines.capacity() - before);
                }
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

    /// Waits for a write of `bytes` that has stalled. If the backlog gives it up, that is `None`,
    /// and the outbox is then closed and empty.
    pub async fn finish_stalled<T>(
        &self,
        write: impl Future<Output = T>,
        bytes: usize,
        backlog: &Backlog,
    ) -> Option<T> {
        let given_up = CancellationToken::new();
        {
            let mut contents = self.lock();
            let stall = backlog.begin_stall(given_up.clone());
            stall.add(bytes + contents.lines.capacity());
            contents.stall = Some(stall);
        }
        let written = given_up.run_until_cancelled(write).await;
        self.lock().stall = None;
        if written.is_none() {
            self.close();
            self.lock().lines = Vec::new();
        }
        written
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

#[cfg(test)]
mod tests {
    use std::future::pending;
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn when_too_much_is_unread_in_all_the_longest_stalled_is_given_up() {
        let backlog = Backlog::new(1_000);
        let [old, new] = [(); 2].map(|()| Outbox::default());
        assert_eq!(new.finish_stalled(async {}, 900, &backlog).now_or_never(), Some(Some(())));

        let mut old_write = pin!(old.finish_stalled(pending::<()>(), 400, &backlog));
        let mut new_write = pin!(new.finish_stalled(pending::<()>(), 400, &backlog));
        assert_eq!([(&mut old_write).now_or_never(), (&mut new_write).now_or_never()], [None; 2]);
        old.push(&[0; 200]);
        assert_eq!((&mut old_write).now_or_never(), None);

        new.push(&[0; 200]);
        assert_eq!([old_write.now_or_never(), new_write.now_or_never()], [Some(None), None]);
        assert_eq!(
            [old.take().now_or_never(), new.take().now_or_never()].map(Option::unwrap),
            [None, Some(vec![0; 200])]
        );
    }
}
