//! A child's output, in bounded memory however much there is.

use std::mem;

use ttt_protocol::internal::excerpt;

/// Longer lines are no replies.
const LONGEST_LINE: usize = 64 * 1024;
const LOG_BYTES: usize = 1000;

/// The end of some debug output, which is where a program says why it failed.
#[derive(Default)]
pub struct Log {
    tail: Vec<u8>,
    cut: bool,
}

impl Log {
    pub fn push(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(bytes);
        // Letting it grow for a while saves moving it at every line.
        if self.tail.len() > 8 * LOG_BYTES {
            self.trim();
        }
    }

    pub fn take(&mut self) -> String {
        self.trim();
        let Self { tail, cut } = mem::take(self);
        let text = String::from_utf8_lossy(&tail).replace("\r\n", "\n");
        if cut { format!("…{text}") } else { text }
    }

    fn trim(&mut self) {
        let excess = self.tail.len().saturating_sub(LOG_BYTES);
        self.tail.drain(..excess);
        self.cut |= excess > 0;
    }
}

/// The line of `output` that most likely holds the cause of a failure, to follow a message.
pub fn after_printing(output: &str) -> String {
    let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
    // Most languages end with the cause, but Node ends with its version, after a stack.
    let error = lines.clone().rfind(|line| line.contains("Error") && !line.starts_with("at "));
    match error.or_else(|| lines.next_back()) {
        Some(line) => format!(", after printing \"{}\"", excerpt(line, 200)),
        None => String::new(),
    }
}

/// Puts lines together from the pieces in which they arrive.
#[derive(Default)]
pub struct Lines {
    unfinished: Vec<u8>,
    too_long: bool,
    bytes_in_all: u64,
}

impl Lines {
    /// The first line that `bytes` complete and `parse` takes. All others go to `log`.
    pub fn find<T>(
        &mut self,
        bytes: &[u8],
        parse: impl Fn(&str) -> Option<T>,
        log: &mut Log,
    ) -> Option<T> {
        self.bytes_in_all += bytes.len() as u64;
        let mut found = None;
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.unfinished.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                if found.is_none() && !self.too_long {
                    found = str::from_utf8(&self.unfinished).ok().and_then(&parse);
                    if found.is_some() {
                        self.unfinished.clear();
                    }
                }
                self.flush_into(log);
            } else if self.unfinished.len() > LONGEST_LINE {
                self.flush_into(log);
                self.too_long = true;
            }
        }
        found
    }

    pub fn skip(&mut self, bytes: &[u8], log: &mut Log) {
        self.find(bytes, |_| None::<()>, log);
    }

    pub fn has_begun(&self) -> bool {
        !self.unfinished.is_empty()
    }

    /// The line that has begun, if it is text.
    pub fn unfinished(&self) -> Option<&str> {
        str::from_utf8(&self.unfinished).ok()
    }

    pub fn bytes_in_all(&self) -> u64 {
        self.bytes_in_all
    }

    /// Gives up on the line that has begun.
    pub fn flush_into(&mut self, log: &mut Log) {
        log.push(&self.unfinished);
        self.unfinished.clear();
        self.too_long = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(line: &str) -> Option<u8> {
        line.trim().parse().ok()
    }

    #[test]
    fn the_first_reply_is_found_in_pieces_of_any_size() {
        for size in 1..=12 {
            let mut lines = Lines::default();
            let mut log = Log::default();
            let mut pieces = b"hm\n\xff\n42\r\n7\n".chunks(size);
            assert_eq!(pieces.find_map(|piece| lines.find(piece, number, &mut log)), Some(42));
            assert!(log.take().starts_with("hm\n\u{fffd}\n"));
        }
    }

    #[test]
    fn the_end_of_an_endless_line_is_no_reply_and_the_log_is_capped() {
        let mut lines = Lines::default();
        let mut log = Log::default();
        assert_eq!(lines.find(&vec![b'x'; LONGEST_LINE + 1], number, &mut log), None);
        assert_eq!(lines.find(b"1\n2\n", number, &mut log), Some(2));
        assert_eq!(log.take(), format!("…{}1\n", "x".repeat(LOG_BYTES - 2)));
    }
}
