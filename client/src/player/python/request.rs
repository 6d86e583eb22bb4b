//! What the function host is asked to load. `function.py` reads it.

use serde::Serialize;
use ttt_protocol::wire::Variant;

use super::probes::Probe;
use crate::player::python_call::PythonCall;

#[derive(Default, Serialize)]
pub(super) struct Request<'a> {
    /// The student's file. Without it, the host only tries to load the adapter.
    pub text: Option<&'a str>,
    /// The function that the teacher has named.
    pub function: Option<&'a str>,
    pub adapter: Option<AdapterText<'a>>,
    pub variant: Variant,
    pub is_one_of_several: bool,
    /// At a restart, what the host chose the first time.
    pub known: Option<&'a PythonCall>,
    pub probes: &'a [Probe],
    pub seed: u64,
}

#[derive(Serialize)]
pub(super) struct AdapterText<'a> {
    pub name: &'a str,
    pub text: &'a str,
}
