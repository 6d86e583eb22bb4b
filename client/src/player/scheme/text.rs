//! From a file, however it was saved, to UTF-8 with plain line ends.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

const MOST_BYTES: u64 = 256 << 20;
const MOST_LINES: usize = 2_000_000;

/// Formats that are known by their first bytes, and hold no code that can be read.
const DOCUMENTS: [(&[u8], &str); 6] = [
    (b"{\\rtf", "a rich text (RTF) document"),
    (b"PK\x03\x04", "a Word document or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "a Word document"),
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
];

/// Why a file is not handed to Racket.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of 256 MB")]
    TooLarge,
    #[error("it has more than the limit of 2,000,000 lines")]
    TooLong,
    #[error("it is {0}, not Scheme code; hand in the file that DrRacket saves")]
    Document(&'static str),
    #[error("it is empty")]
    Empty,
}

pub fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    normalise(bytes)
}

fn normalise(mut bytes: Vec<u8>) -> Result<Vec<u8>, Unreadable> {
    if let Some((_, kind)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(Unreadable::Document(kind));
    }
    match bytes[..] {
        [0xef, 0xbb, 0xbf, ..] => drop(bytes.drain(..3)),
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => bytes = from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => bytes = from_utf16(&bytes, u16::from_be_bytes),
        _ => {}
    }
    if is_editor_format(&bytes) {
        // It counts its bytes and holds pictures, so only damage done on the way is undone.
        let converted = bytes.iter().find(|byte| b"\r\n".contains(byte)) == Some(&b'\r');
        return Ok(if converted { with_plain_line_ends(bytes) } else { bytes });
    }
    let text = String::from_utf8(with_plain_line_ends(bytes))
        .unwrap_or_else(|latin1| latin1.as_bytes().iter().copied().map(char::from).collect());
    if text.trim().is_empty() {
        Err(Unreadable::Empty)
    } else if text.lines().nth(MOST_LINES).is_some() {
        Err(Unreadable::TooLong)
    } else {
        Ok(text.into_bytes())
    }
}

/// DrRacket's WXME, which the loader converts.
fn is_editor_format(bytes: &[u8]) -> bool {
    bytes.strip_prefix(br#"#reader(lib"read.ss""wxme")"#).unwrap_or(bytes).starts_with(b"WXME0")
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    let chars = char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER));
    chars.skip_while(|&c| c == '\u{feff}').collect::<String>().into_bytes()
}

fn with_plain_line_ends(mut bytes: Vec<u8>) -> Vec<u8> {
    if bytes.contains(&b'\r') {
        let mut after_return = false;
        bytes.retain_mut(|byte| {
            let second_half = after_return && *byte == b'\n';
            after_return = *byte == b'\r';
            if after_return {
                *byte = b'\n';
            }
            !second_half
        });
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "; Pál\n\n(a b)\n";

    fn refusal(bytes: impl Into<Vec<u8>>) -> String {
        normalise(bytes.into()).unwrap_err().to_string()
    }

    #[test]
    fn line_ends_and_encodings_change_nothing() {
        for line_end in ["\n", "\r\n", "\r"] {
            let plain = TEXT.replace('\n', line_end);
            let mut saved = vec![plain.chars().map(|c| u8::try_from(c).unwrap()).collect()];
            for text in [format!("\u{feff}{plain}"), plain] {
                saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                saved.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                saved.push(text.into_bytes());
            }
            for bytes in saved {
                assert_eq!(normalise(bytes).unwrap(), TEXT.as_bytes());
            }
        }
    }

    #[test]
    fn the_editor_format_keeps_its_bytes_but_not_converted_line_ends() {
        let saved = b"WXME0111 ## \n\xff\r\n";
        assert_eq!(normalise(saved.into()).unwrap(), saved);
        assert_eq!(normalise(b"WXME0111 ## \r\n\xff\r\n".into()).unwrap(), b"WXME0111 ## \n\xff\n");
    }

    #[test]
    fn documents_are_refused_in_plain_words() {
        assert!(refusal("{\\rtf1\\ansi").contains("RTF"));
        assert!(refusal("PK\x03\x04").contains("Word"));
        assert!(refusal("%PDF-1.7").contains("PDF"));
        assert!(refusal("\u{feff}\r\n").contains("empty"));
    }

    #[test]
    fn the_limits_are_exact() {
        assert!(normalise(";\n".repeat(MOST_LINES).into()).is_ok());
        assert!(refusal(";\r".repeat(MOST_LINES) + ";").contains("2,000,000"));

        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MOST_BYTES + 1).unwrap();
        assert!(matches!(read(file.path()), Err(Unreadable::TooLarge)));
    }
}
