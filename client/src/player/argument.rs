//! A PLAYER as it is typed. What it means can depend on the variant, which is known only later.

use std::path::{Path, is_separator};
use std::str::FromStr;

use anyhow::ensure;
use ttt_protocol::internal::WrongLevel;
use ttt_protocol::wire::Variant;

use super::named_spec::NamedSpec;
use super::spec::Spec;

/// `PLAYER` or `NAME=PLAYER`.
#[derive(Clone, Debug)]
pub struct PlayerArgument {
    name: Option<String>,
    /// What was typed for the player itself.
    text: String,
    spec: Spec,
}

impl PlayerArgument {
    /// Reads a PLAYER where no person can play.
    pub fn parse_bot(text: &str) -> anyhow::Result<Self> {
        let argument: Self = text.parse()?;
        ensure!(argument.spec != Spec::Human, "a human plays only in `match`, or with --human");
        Ok(argument)
    }

    /// The file or folder that it may mean.
    pub fn path(&self) -> Option<&Path> {
        self.spec.file().or(self.path_called_like_a_level())
    }

    /// Ultimate's levels came after the first release, so in classic their names may be files.
    pub fn path_called_like_a_level(&self) -> Option<&Path> {
        let Spec::Level(level) = self.spec else { return None };
        let path = Path::new(&self.text);
        (level.classic().is_none() && path.exists()).then_some(path)
    }

    pub fn in_variant(&self, variant: Variant) -> Result<NamedSpec, WrongLevel> {
        let file = self.path_called_like_a_level().filter(|path| path.is_file());
        let spec = match (&self.spec, file) {
            (_, Some(file)) if variant == Variant::Classic => Spec::from_file(file),
            (Spec::Level(level), _) => Spec::Level(level.check(variant)?),
            (spec, _) => spec.clone(),
        };
        Ok(NamedSpec { name: self.name.clone(), spec })
    }

    fn new(name: Option<&str>, text: &str) -> anyhow::Result<Self> {
        Ok(Self { name: name.map(str::to_owned), text: text.to_owned(), spec: text.parse()? })
    }
}

impl FromStr for PlayerArgument {
    type Err = anyhow::Error;

    /// A file's name and a command line may hold `=` too, so the whole text is tried first.
    fn from_str(text: &str) -> anyhow::Result<Self> {
        let whole = Self::new(None, text);
        if whole.is_ok() || Path::new(text).exists() {
            return whole;
        }
        match text.split_once('=') {
            Some((name, player)) if !name.contains(':') && !name.contains(is_separator) => {
                ensure!(!name.trim().is_empty(), "a name must come before the =");
                Self::new(Some(name), player)
            }
            _ => whole,
        }
    }
}
