//! From a file, however it was saved, to UTF-8 with plain line ends.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::blocking::on_another_thread;
use super::error::{LoadError, Unreadable};

const MOST_BYTES: u64 = 256 << 20;
const MOST_LINES: usize = 2_000_000;
const BEGINNING_BYTES: u64 = 64 << 10;

/// Enough to know a document by. Given more, `infer` would find a PDF in a comment that names one.
const SIGNATURE_BYTES: usize = 8;

/// How much the detector is shown from the first byte that is not ASCII. It would need half a minute
/// for the largest file.
const SAMPLE_BYTES: usize = 1 << 20;

/// It is not text if it is in DrRacket's own format.
pub async fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    let path = path.to_owned();
    on_another_thread(move || {
        let name = Path::new(path.file_name().unwrap_or_default());
        read_now(&path).map_err(|cause| LoadError::unreadable(name, cause))
    })
    .await
}

pub async fn read_string(path: &Path) -> Result<String, LoadError> {
    Ok(String::from_utf8_lossy(&read(path).await?).into_owned())
}

/// Enough of a file to know its language.
pub fn beginning(path: &Path) -> String {
    skim(path, BEGINNING_BYTES)
}

/// All of a file's text, with only its ASCII sure to be right. That is quicker than [`read`].
pub fn skim_all(path: &Path) -> String {
    let is_too_large = path.metadata().is_ok_and(|metadata| metadata.len() > MOST_BYTES);
    skim(path, if is_too_large { 0 } else { MOST_BYTES })
}

/// It is empty for a document, or a file that cannot be read. The loader will say which.
fn skim(path: &Path, most_bytes: u64) -> String {
    let mut bytes = Vec::new();
    File::open(path).and_then(|file| file.take(most_bytes).read_to_end(&mut bytes)).ok();
    if document_kind(&bytes).is_some() {
        return String::new();
    }
    let (text, _, _) = UTF_8.decode(&bytes);
    text.replace('\r', "\n")
}

fn read_now(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MOST_BYTES {
        return Err(Unreadable::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MOST_BYTES).read_to_end(&mut bytes)?;
    normalise(bytes)
}

fn normalise(bytes: Vec<u8>) -> Result<Vec<u8>, Unreadable> {
    if let Some(kind) = document_kind(&bytes) {
        return Err(Unreadable::Document(kind));
    }
    if is_editor_format(&bytes) {
        // It counts its bytes and holds pictures, so only damage done on the way is undone.
        let converted = bytes.iter().find(|byte| b"\r\n".contains(byte)) == Some(&b'\r');
        return Ok(if converted { with_plain_line_ends(bytes) } else { bytes });
    }
    let text = decode(&bytes);
    if text.trim().is_empty() {
        return Err(Unreadable::Empty);
    }
    let text = with_plain_line_ends(text.into_bytes());
    if text.split_inclusive(|&byte| byte == b'\n').nth(MOST_LINES).is_some() {
        return Err(Unreadable::TooLong);
    }
    Ok(text)
}

/// What students hand in by mistake, in their words.
fn document_kind(bytes: &[u8]) -> Option<&'static str> {
    let signature = bytes.get(..SIGNATURE_BYTES).unwrap_or(bytes);
    match infer::get(signature)?.mime_type() {
        "application/rtf" => Some("a rich text (RTF) document"),
        "application/zip" => Some("a Word document or a zip archive"),
        "application/x-ole-storage" | "application/msword" => Some("a Word document"),
        "application/pdf" => Some("a PDF document"),
        "image/png" | "image/jpeg" => Some("a picture"),
        _ => None,
    }
}

/// A byte-order mark overrules the detected encoding.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample_end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..sample_end], sample_end == bytes.len());
    let encoding: &Encoding = detector.guess(None, Utf8Detection::Allow);
    let (text, _, _) = encoding.decode(bytes);
    text.into_owned()
}

/// DrRacket's WXME, which the loader converts.
fn is_editor_format(bytes: &[u8]) -> bool {
    bytes.strip_prefix(br#"#reader(lib"read.ss""wxme")"#).unwrap_or(bytes).starts_with(b"WXME0")
}

/// Turns CRLF and a lone CR into LF. It works on bytes, since the editor's format is not text.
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
            let marked = format!("\u{feff}{plain}");
            saved.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
            saved.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
            saved.push(marked.into_bytes());
            saved.push(plain.into_bytes());
            for bytes in saved {
                assert_eq!(normalise(bytes).unwrap(), TEXT.as_bytes());
            }
        }
    }

    #[test]
    fn a_character_that_the_end_of_the_sample_cuts_is_still_utf_8() {
        let text = format!(";é{}é", "x".repeat(SAMPLE_BYTES - 3));
        assert!(normalise(text.clone().into()).unwrap() == text.as_bytes());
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
        assert!(refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").contains("Word"));
        assert!(refusal(b"\x89PNG\r\n").contains("picture"));
        assert!(refusal("%PDF-1.7").contains("PDF"));
        assert!(normalise("; the task is in %PDF form".into()).is_ok());
        assert!(refusal("\u{feff}\r\n").contains("empty"));
    }

    #[test]
    fn the_limits_are_exact() {
        assert!(normalise(";\n".repeat(MOST_LINES).into()).is_ok());
        assert!(refusal(";\r".repeat(MOST_LINES) + ";").contains("2,000,000"));

        let file = tempfile::NamedTempFile::new().unwrap();
        file.as_file().set_len(MOST_BYTES + 1).unwrap();
        assert!(matches!(read_now(file.path()), Err(Unreadable::TooLarge)));
    }
}
