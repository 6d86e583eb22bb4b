//! Starts Node with the functions that CodinGame adds to it.

use std::path::Path;

use crate::player::error::LoadError;
use crate::player::interpreter::Interpreter;
use crate::player::process::Child;
use crate::player::workspace::Workspace;

pub(super) async fn start_javascript(
    workspace: &Workspace,
    file: &Path,
) -> Result<Child, LoadError> {
    let mut node = workspace.interpreter(Interpreter::Node).await?;
    node.args(["-e", include_str!("globals.js"), "--"]).arg(file);
    Ok(workspace.spawn(node).map_err(|cause| Interpreter::Node.cannot_run(cause))?)
}
