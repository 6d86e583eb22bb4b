//! What the command line says about loading players, beyond which they are.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use ttt_protocol::wire::Variant;

use super::python::Adapter;
use crate::system::confine::Confinement;

#[derive(Clone, Default)]
pub struct LoadOptions {
    /// The game that the players are to play.
    pub variant: Variant,
    /// Whether a program is told how each of its games has ended.
    pub tells_results: bool,
    /// The function to call in each Python or Scheme file that is not given with one.
    pub function: Option<String>,
    pub adapter: Option<Adapter>,
    pub confinement: Option<Arc<Confinement>>,
    /// It is tried beside other files of one student's, so its confidence is worth some trouble.
    pub is_one_of_several: bool,
    /// The real paths of the run's players. A confined one gets no other of them as a helper.
    pub players: Arc<HashSet<PathBuf>>,
}

impl LoadOptions {
    /// Whether players are held to all that confinement promises.
    pub fn confines_fully(&self) -> bool {
        self.confinement.as_ref().is_some_and(|confinement| confinement.missing().is_empty())
    }
}
