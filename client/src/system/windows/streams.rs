//! Stdout and stderr. A console is sent UTF-16, so its code page makes no difference.

use std::io::{self, Write};

use anstream::AutoStream;

pub fn write_to_stdout(bytes: &[u8]) -> io::Result<()> {
    // This has the console show the styles, and not their escape sequences.
    let mut stdout = AutoStream::always(io::stdout().lock());
    stdout.write_all(bytes)?;
    stdout.flush()
}

pub fn write_to_stderr(bytes: &[u8]) -> io::Result<()> {
    AutoStream::always(io::stderr().lock()).write_all(bytes)
}
