//! The server as users run it, and what it costs.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};

/// Dropping it stops it.
pub struct Server {
    pub address: SocketAddr,
    child: Child,
}

impl Server {
    pub fn start(database: &Path, flags: &[(&str, &Path)]) -> Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ttt-server"));
        command.args(["--listen", "127.0.0.1:0", "--db"]).arg(database).env("RUST_LOG", "warn");
        for (flag, file) in flags {
            command.arg(flag).arg(file);
        }
        let mut child = command.stdout(Stdio::piped()).spawn()?;
        let banner = child.stdout.take().and_then(|out| BufReader::new(out).lines().next());
        let banner = banner.context("the server did not start")??;
        Ok(Self { address: banner.trim_start_matches("listening on ").parse()?, child })
    }

    /// User and system time of all its threads.
    pub fn cpu(&self) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for thread in fs::read_dir(format!("/proc/{}/task", self.child.id()))? {
            let figures = fs::read_to_string(thread?.path().join("schedstat"))?;
            total += Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?);
        }
        Ok(total)
    }

    pub fn resident_kib(&self) -> Result<f64> {
        self.memory_kib("VmRSS:")
    }

    /// The most that was ever resident.
    pub fn peak_kib(&self) -> Result<f64> {
        self.memory_kib("VmHWM:")
    }

    fn memory_kib(&self, label: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix(label));
        Ok(line.context("no such figure")?.trim_end_matches("kB").trim().parse()?)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if Command::new("kill").arg(self.child.id().to_string()).status().is_ok() {
            let _status = self.child.wait();
        }
    }
}
