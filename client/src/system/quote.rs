//! One word of a command that is printed to be pasted.

/// PowerShell takes the curly ones for straight ones.
pub(super) const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// What either shell would read as more than text between double quotes.
const SPECIAL_IN_DOUBLE_QUOTES: [char; 8] = ['"', '“', '”', '„', '$', '`', '\\', '!'];

/// A command may be passed on to a friend on another system. So `word` is written for both a Unix
/// shell and PowerShell, unless there is no way that they agree on.
pub(super) fn for_both_shells(word: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        Some(word.to_owned())
    } else if !word.contains(SINGLE_QUOTES) {
        Some(format!("'{word}'"))
    } else if !word.contains(SPECIAL_IN_DOUBLE_QUOTES) {
        Some(format!("\"{word}\""))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use crate::system::shell::quote;

    #[test]
    fn a_word_is_written_for_both_shells() {
        for (word, quoted) in [
            ("tls://café.example:9", "tls://café.example:9"),
            ("", "''"),
            ("lab 3&$x", "'lab 3&$x'"),
            ("@home", "'@home'"),
            ("a,b", "'a,b'"),
            ("{a}", "'{a}'"),
            ("ada's den", "\"ada's den\""),
            ("ada’s; den", "\"ada’s; den\""),
        ] {
            assert_eq!(quote(word), quoted);
        }
    }

    #[test]
    fn where_they_differ_it_is_written_for_this_one() {
        let quoted = if cfg!(windows) { "'it''s ’’$5'" } else { r"'it'\''s ’$5'" };
        assert_eq!(quote("it's ’$5"), quoted);
    }
}
