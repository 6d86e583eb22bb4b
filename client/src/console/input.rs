//! The one reader of stdin.

use std::io::{self, BufRead, Read};
use std::sync::LazyLock;
use std::thread;

use tokio::sync::{Mutex, mpsc};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 1024;

/// The next line, trimmed, or `None` at the end of input. A call that is dropped loses no line.
pub async fn read_line() -> Option<String> {
    static LINES: LazyLock<Mutex<mpsc::Receiver<String>>> = LazyLock::new(|| {
        let (sender, receiver) = mpsc::channel(1);
        // A thread of its own, because tokio would wait at exit for a read that never ends.
        thread::spawn(move || {
            while let Some(line) = next_line(&mut io::stdin().lock()) {
                if sender.blocking_send(line).is_err() {
                    break;
                }
            }
        });
        Mutex::new(receiver)
    });
    LINES.lock().await.recv().await
}

fn next_line(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
    if line.is_empty() {
        return None;
    }
    let is_cut = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n').ok()?;
    }
    Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_become_bounded_lines() {
        let bytes = [b"\xef\xbb\xbfb2\r\n\xff\n", &[b'x'; 5_000][..], b"\nlast"].concat();
        let mut input = &bytes[..];
        let lines: Vec<_> = std::iter::from_fn(|| next_line(&mut input)).collect();
        assert_eq!(lines, ["b2", "\u{fffd}", &"x".repeat(1024), "last"]);
    }
}
