//! What the first line of a file says about running it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::system::ProgramFormat;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// No system reads more of a `#!` line.
const LONGEST: u64 = 256;

pub(super) struct FirstLine(Vec<u8>);

impl FirstLine {
    /// It is empty for a file that cannot be read, whose loader will say why.
    pub fn of(path: &Path) -> Self {
        let mut start = Vec::new();
        File::open(path).and_then(|file| file.take(LONGEST).read_to_end(&mut start)).ok();
        Self(start)
    }

    /// The executable bit proves nothing: every file on a USB stick has it.
    pub fn format(&self) -> Option<ProgramFormat> {
        if infer::app::is_elf(&self.0) {
            Some(ProgramFormat::Linux)
        } else if infer::app::is_mach(&self.0) {
            Some(ProgramFormat::MacOs)
        } else {
            self.interpreter().map(|_| ProgramFormat::UnixScript)
        }
    }

    pub fn starts_a_java_class(&self) -> bool {
        infer::app::is_java(&self.0)
    }

    /// Whether it names the very Python that runs `.py` files.
    pub fn names_python(&self) -> bool {
        self.interpreter().is_some_and(|line| line.trim_ascii() == b"/usr/bin/env python3")
    }

    /// What an editor has done to a `#!` line, that keeps the system from reading it.
    pub fn flaw(&self) -> Option<&'static str> {
        if self.interpreter()?.contains(&b'\r') {
            Some("ends in a carriage return, as lines do on Windows (CRLF)")
        } else if self.0.starts_with(BYTE_ORDER_MARK) {
            Some("follows a byte-order mark")
        } else {
            None
        }
    }

    /// What follows `#!`. In a script that is a path, unlike in Scheme's `#!r6rs`.
    fn interpreter(&self) -> Option<&[u8]> {
        let text = self.0.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&self.0);
        let line = text.split(|&byte| byte == b'\n').next()?;
        let interpreter = line.strip_prefix(b"#!")?.trim_ascii_start();
        interpreter.starts_with(b"/").then_some(interpreter)
    }
}
