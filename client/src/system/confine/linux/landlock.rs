//! Which files a confined process may open, and whom it may signal.

use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

/// The first version that has all that is needed. An older kernel applies what it has.
const VERSION: ABI = ABI::V6;

pub fn restrict(readable: &[PathBuf], folder: &Path) -> Result<(), RulesetError> {
    let everything = AccessFs::from_all(VERSION);
    // The client reads a player's file again at a restart. A link in its place would lead the client
    // to any other file, and a pipe would stop it.
    let special_files = AccessFs::MakeSym
        | AccessFs::MakeFifo
        | AccessFs::MakeSock
        | AccessFs::MakeChar
        | AccessFs::MakeBlock;
    let own = everything & !special_files;
    Ruleset::default()
        .handle_access(everything)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], own))?
        .restrict_self()?;
    Ok(())
}

pub fn guards_files() -> bool {
    strict().handle_access(AccessFs::ReadFile).and_then(Ruleset::create).is_ok()
}

pub fn guards_truncation() -> bool {
    strict().handle_access(AccessFs::Truncate).is_ok()
}

pub fn guards_signals() -> bool {
    strict().scope(Scope::Signal).is_ok()
}

/// A set of rules that refuses what the kernel does not have.
fn strict() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}
