//! Knows source in a language that ttt does not run, so that it is not mistaken for Scheme.

use std::path::Path;

use super::error::PlayerError;
use super::text;

/// A language, its extensions, and how lines of it begin that no language further up has.
type Signs = (&'static str, &'static [&'static str], &'static [&'static str]);

const LANGUAGES: &[Signs] = &[
    (
        "C++",
        &["cpp", "cc", "cxx", "hpp"],
        &["#include <iostream", "#include <vector", "using namespace "],
    ),
    ("C", &["c", "h"], &["#include", "int main("]),
    ("C#", &["cs"], &["using System"]),
    ("Go", &["go"], &["func main("]),
    ("Kotlin", &["kt", "kts"], &["fun main("]),
    (
        "Java",
        &["java", "class", "jar"],
        &["import java", "public class ", "public static ", "public final "],
    ),
    ("Rust", &["rs"], &["fn main(", "pub fn ", "use std::"]),
    (
        "Haskell",
        &["hs", "lhs"],
        &["module Main", "import Data.", "import qualified ", "main :: IO"],
    ),
    ("Common Lisp", &["lisp", "lsp", "cl"], &["(defun "]),
    ("Clojure", &["clj"], &["(defn ", "(ns "]),
    ("Prolog or Perl", &["pl", "pro"], &[":- ", "use strict;"]),
    ("OCaml", &["ml"], &["let rec "]),
    ("PHP", &["php"], &["<?php"]),
    ("HTML", &["html", "htm"], &["<!DOCTYPE html", "<!doctype html", "<html"]),
    ("Python", &["pyw", "pyc"], &["def ", "import random", "import sys"]),
    ("JavaScript", &["jsx"], &["function ", "console.log("]),
    ("TypeScript", &["ts", "tsx"], &[]),
    ("Ruby", &["rb"], &[]),
    ("Swift", &["swift"], &[]),
    ("Scala", &["scala"], &[]),
    ("Lua", &["lua"], &[]),
    ("R", &["r"], &[]),
    ("Julia", &["jl"], &[]),
    ("MATLAB", &["m"], &[]),
    ("Pascal", &["pas"], &[]),
];

/// These do run, under the right name.
const EXTENSIONS_TO_RUN: [(&str, &str); 2] = [("Python", ".py"), ("JavaScript", ".js")];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(&'static str);

impl Language {
    /// What the author of `file` is told.
    pub(super) fn error(self, file: String) -> PlayerError {
        let Self(language) = self;
        match EXTENSIONS_TO_RUN.into_iter().find(|(name, _)| *name == language) {
            Some((_, extension)) => PlayerError::WrongExtension { file, language, extension },
            None => PlayerError::OtherLanguage { file, language },
        }
    }
}

/// The language of `file`, unless it is Scheme or unknown.
pub fn other_language(file: &Path) -> Option<Language> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    language_of(&extension.to_string_lossy(), &text::beginning(file)).map(Language)
}

/// Scheme arrives under any extension, so the text has the first say.
pub fn is_scheme(text: &str) -> bool {
    let text = text.to_lowercase();
    let begins_a_line = |sign| text.lines().any(|line| line.trim_start().starts_with(sign));
    ["(define", "#lang ", "#reader", "(module ", "wxme0"].into_iter().any(begins_a_line)
}

fn language_of(extension: &str, text: &str) -> Option<&'static str> {
    if is_scheme(text) {
        return None;
    }
    let by_extension = LANGUAGES.iter().find(|(_, extensions, _)| extensions.contains(&extension));
    let has_line = |start: &&str| text.lines().any(|line| line.trim_start().starts_with(start));
    let by_text = || LANGUAGES.iter().find(|(_, _, starts)| starts.iter().any(has_line));
    by_extension.or_else(by_text).map(|(name, _, _)| *name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_language_is_known_whatever_its_file_is_called() {
        for (extension, text, language) in [
            ("java", "class A {}", Some("Java")),
            ("rkt", "// Ada\npublic class A {\n}", Some("Java")),
            ("txt", "#include <stdio.h>\n", Some("C")),
            ("", "#include <iostream>\nint main() {}", Some("C++")),
            ("scm", "import Data.List\n", Some("Haskell")),
            ("txt", "def play(board, me):\n", Some("Python")),
            ("java", "(DEFINE (a-player b me) 1)", None),
            ("rkt", "#|\npublic class A\n|#\n (define (a-player b me) 1)", None),
            ("rkt", "(oops", None),
        ] {
            assert_eq!(language_of(extension, text), language, "{text}");
        }
    }
}
