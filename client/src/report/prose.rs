//! Numbers and paragraphs, as all reports write them.

use indicatif::HumanCount;
use textwrap::{Options, WordSplitter};

/// Like `4,520`.
pub fn thousands(number: usize) -> String {
    HumanCount(number as u64).to_string()
}

/// Like `1 position` or `2 crashes`.
pub fn counted(number: usize, noun: &str) -> String {
    let plural = match number {
        1 => "",
        _ if noun.ends_with("sh") => "es",
        _ => "s",
    };
    format!("{} {noun}{plural}", thousands(number))
}

/// Breaks each line of `text` at spaces, so that it fits a terminal.
pub fn wrapped(text: &str) -> String {
    textwrap::fill(text, Options::new(80).word_splitter(WordSplitter::NoHyphenation))
}
