//! Reads from `/proc` what processes use.

use std::collections::BTreeMap;
use std::fs;

use rustix::param::page_size;

/// What the processes of one group use.
#[derive(Default)]
pub(super) struct Usage {
    /// The id and the resident bytes of each.
    pub processes: Vec<(u32, u64)>,
    pub processor_ticks: u64,
}

pub(super) fn usage_by_group() -> BTreeMap<u32, Usage> {
    let mut usages = BTreeMap::<u32, Usage>::new();
    let entries = fs::read_dir("/proc").into_iter().flatten().filter_map(Result::ok);
    for id in entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()) {
        if let Some(Status { group, processor_ticks, resident_bytes }) = Status::of(id) {
            let usage = usages.entry(group).or_default();
            usage.processes.push((id, resident_bytes));
            usage.processor_ticks += processor_ticks;
        }
    }
    usages
}

struct Status {
    group: u32,
    /// With those of the children that it has waited for.
    processor_ticks: u64,
    resident_bytes: u64,
}

impl Status {
    /// `None` if the process has ended.
    fn of(id: u32) -> Option<Self> {
        let line = fs::read(format!("/proc/{id}/stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        // The second field is its name, which may hold anything. proc_pid_stat(5) numbers them.
        let fields: Vec<&str> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            group: field(5)?.try_into().ok()?,
            processor_ticks: (14..=17).filter_map(field).sum(),
            resident_bytes: field(24)? * page_size() as u64,
        })
    }
}

pub(super) fn share_of_memory(id: u32) -> Option<u64> {
    let summary = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
    let kib: u64 = summary.split_once("Pss:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kib * 1024)
}
