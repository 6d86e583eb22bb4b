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
    update: Option<Update>,
    closed: bool,
    /// The task that empties it, while that waits.
    writer: Option<Waker>,
    /// While the peer does not take what was last taken from here.
    stall: Option<Stall>,
}

/// The newest line about a followed tournament. All its followers share the bytes.
struct Update {
    line: Arc<[u8]>,
    /// How many bytes of the other lines come before it.
    after: usize,
}

/// What has been taken from an outbox, to be written at once.
#[derive(Debug, PartialEq)]
pub enum Unwritten {
    Lines(Vec<u8>),
    Update(Arc<[u8]>),
}

impl Unwritten {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Lines(lines) => lines,
            Self::Update(line) => line,
        }
    }

    /// The memory that it takes. An update's is split among those who hold it.
    pub fn cost(&self) -> usize {
        match self {
            Self::Lines(lines) => lines.capacity(),
            Self::Update(line) => line.len() / Arc::strong_count(line),
        }
    }
}

impl Outbox {
    /// Adds whole lines. If too much is unread already, it closes instead, and says so.
    pub fn push(&self, lines: &[u8]) {
        self.change(|contents| {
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

    /// Adds a line that takes the place of the last such one, if that is still here.
    pub fn push_update(&self, line: Arc<[u8]>) {
        self.change(|contents| {
            contents.update = Some(Update { line, after: contents.lines.len() });
        });
    }

    /// What it holds is still written, and nothing is added any more.
    pub fn close(&self) {
        self.change(|contents| contents.closed = true);
    }

    pub fn close_with(&self, problem: Problem) {
        self.change(|contents| contents.close_with(problem));
    }

    pub fn is_closed(&self) -> bool {
        self.lock().closed
    }

    /// Waits for lines, and takes all up to an update, or else that. `None` once it is closed and
    /// empty.
    pub fn take(&self) -> impl Future<Output = Option<Unwritten>> {
        self.wait(|contents| match contents.take() {
            None if !contents.closed => Poll::Pending,
            taken => Poll::Ready(taken),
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
            let mut contents = self.lock();
            contents.lines = Vec::new();
            contents.update = None;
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
    fn change(&self, change: impl FnOnce(&mut Contents)) {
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
    fn take(&mut self) -> Option<Unwritten> {
        if let Some(update) = self.update.take_if(|update| update.after == 0) {
            return Some(Unwritten::Update(update.line));
        }
        let later = match &mut self.update {
            Some(update) => self.lines.split_off(mem::take(&mut update.after)),
            None => Vec::new(),
        };
        let lines = mem::replace(&mut self.lines, later);
        (!lines.is_empty()).then_some(Unwritten::Lines(lines))
    }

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
            [None, Some(Unwritten::Lines(vec![0; 200]))]
        );
    }

    #[test]
    fn a_slow_reader_gets_only_the_newest_update_and_all_else_in_order() {
        let outbox = Outbox::default();
        outbox.push_update(b"old ".as_slice().into());
        outbox.push(b"before ");
        outbox.push_update(b"new ".as_slice().into());
        outbox.push(b"after");
        outbox.close();
        let taken = std::iter::from_fn(|| outbox.take().now_or_never().unwrap());
        let written: Vec<u8> = taken.flat_map(|part| part.bytes().to_vec()).collect();
        assert_eq!(written, b"before new after");
    }
}
