//! A Python function of `(board, me)`, called by `host.py`.

use std::path::PathBuf;

use anyhow::{Context, bail};
use tokio::process::Command;
use ttt_protocol::wire::Invitation;

use super::process::{self, Child, Launched, Reply, Runner};
use super::program::{WARM_UP, warm_up};
use super::spec::file_name;
use super::{Call, Profile, Spelling, hosted};

/// `python3 -c` imports from the working folder first, where a student's `json.py` may lie.
const HOST: &str =
    concat!("import sys; sys.path = [p for p in sys.path if p]\n", include_str!("host.py"));

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PythonFunction {
    pub file: PathBuf,
    pub function: String,
}

impl Runner for PythonFunction {
    async fn launch(&self, seed: u64) -> anyhow::Result<Launched> {
        let mut command = Command::new("python3");
        command.args(["-B", "-c", HOST]).arg(&self.file).args([&self.function, &seed.to_string()]);
        // Otherwise the order of a set would differ from run to run, whatever the seed.
        command.env("PYTHONHASHSEED", "0");
        let mut child = Child::spawn(&mut command)
            .context("cannot run python3 (is it installed, and on PATH?)")?;
        let file = file_name(&self.file);
        hosted::load(&mut child, &[], &file, WARM_UP).await?;
        // An exception is an answer of sorts, and is better reported with its positions.
        if let Reply { fatal: true, choice: Err(fault), .. } =
            process::ask::<Self>(&mut child, warm_up()?, WARM_UP).await
        {
            bail!("{file}: {fault}");
        }
        let profile = Profile { call: Call::Python(self.function.clone()), ..Profile::default() };
        Ok(Launched { child, name: None, profile })
    }

    fn request(invitation: Invitation) -> Vec<u8> {
        hosted::request(invitation)
    }

    fn reply(line: &str, _: Invitation) -> Option<Reply> {
        hosted::reply(line, Spelling::Tuple)
    }
}
