//! Who takes part in `check` and `tournament`: players, folders of them, and classes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{OsStringValueParser, TypedValueParser};
use ttt_protocol::wire::Variant;

use super::usage_error::UsageError;
use crate::arena::Entry;
use crate::arena::roster::Roster;
use crate::class::{is_archive, read_class};
use crate::console;
use crate::escape::escape;
use crate::player::{PlayerArgument, Spec};
use crate::report::{holds_only_reports, is_report};

#[derive(clap::Args)]
pub struct EntryFlags {
    /// A level, a Python or Scheme file, a program, `FILE:function`, `cmd:COMMAND`, or a folder
    /// with a player a file. `NAME=PLAYER` names one
    #[arg(
        value_name = "PLAYER|DIR",
        group = "who",
        value_hint = clap::ValueHint::AnyPath,
        value_parser = OsStringValueParser::new().try_map(|text| Argument::parse(text.into())),
    )]
    arguments: Vec<Argument>,
    /// A class, as it is downloaded from Canvas or Moodle, or with a folder a student
    #[arg(long, value_name = "DIR|ZIP", group = "who", value_parser = existing_path())]
    class: Option<PathBuf>,
}

#[derive(Clone)]
enum Argument {
    Player(PlayerArgument),
    /// Its name is not UTF-8.
    File(PathBuf),
    Folder(PathBuf),
    Class(PathBuf),
}

impl Argument {
    fn parse(path: PathBuf) -> anyhow::Result<Self> {
        if path.is_file() && is_archive(&path) {
            return Ok(Self::Class(path));
        }
        match PlayerArgument::parse_bot(&path.to_string_lossy()) {
            Ok(player) => Ok(Self::Player(player)),
            Err(_) if path.is_dir() => Ok(Self::Folder(path)),
            Err(_) if path.is_file() => Ok(Self::File(path)),
            Err(error) => Err(error),
        }
    }

    fn path(&self) -> Option<&Path> {
        match self {
            Self::Player(player) => player.path(),
            Self::File(path) | Self::Folder(path) | Self::Class(path) => Some(path),
        }
    }
}

pub fn existing_path() -> impl TypedValueParser<Value = PathBuf> {
    OsStringValueParser::new().try_map(|text| {
        let path = PathBuf::from(text);
        path.metadata().map(|_| path)
    })
}

/// Tells what `--out` has written, or is about to, which is no student's.
pub fn output_in(out: Option<&Path>) -> impl Fn(&Path) -> bool {
    let is_empty = |folder: &&Path| folder.read_dir().is_ok_and(|mut it| it.next().is_none());
    let empty_out = out.filter(is_empty).and_then(|out| out.canonicalize().ok());
    move |path| {
        let is_empty_out = empty_out.is_some() && path.canonicalize().ok() == empty_out;
        is_empty_out || holds_only_reports(path) || is_report(path)
    }
}

fn add_player(
    roster: &mut Roster,
    player: &PlayerArgument,
    variant: Variant,
) -> anyhow::Result<()> {
    match (player.in_variant(variant), player.path_called_like_a_level()) {
        (Ok(player), _) => roster.players.push(player),
        (Err(_), Some(folder)) if folder.is_dir() => roster.add_folder(folder, is_report)?,
        (Err(wrong), _) => return Err(UsageError::from(wrong).into()),
    }
    Ok(())
}

impl EntryFlags {
    /// The files and folders that were named.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.arguments.iter().filter_map(Argument::path).chain(self.class.as_deref())
    }

    /// The students come first. What is passed over is told.
    pub fn entries(&self, variant: Variant, out: Option<&Path>) -> anyhow::Result<Vec<Entry>> {
        let named = self.arguments.iter().filter_map(Argument::path);
        let mut roster = Roster::apart_from(named);
        let mut entries = Vec::new();
        for argument in self.class.clone().map(Argument::Class).iter().chain(&self.arguments) {
            match argument {
                Argument::Player(player) => add_player(&mut roster, player, variant)?,
                Argument::File(file) => roster.players.push(Spec::from_file(file).into()),
                Argument::Folder(folder) => roster.add_folder(folder, is_report)?,
                Argument::Class(download) => {
                    let class = read_class(download, &output_in(out))?;
                    entries.extend(class.students.into_iter().map(Arc::new).map(Entry::Student));
                    roster.skipped.extend(class.skipped);
                }
            }
        }
        for (path, why) in &roster.skipped {
            console::note(format_args!("skipped {}: {why}", escape(&path.to_string_lossy())));
        }
        entries.extend(roster.players.into_iter().map(Entry::Player));
        Ok(entries)
    }
}
