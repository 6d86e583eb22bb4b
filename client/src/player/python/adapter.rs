//! The teacher's file that says how a student's code is called.

use std::path::Path;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::host;
use super::request::{AdapterText, Request};
use crate::player::error::LoadError;
use crate::player::file_name::file_name;
use crate::player::warm_up::WARM_UP_TIME;
use crate::player::workspace::Workspace;
use crate::player::{function, text};
use crate::system::confine::Confinement;

/// The host is sent its text, so that a confined player need not read it.
#[derive(Clone)]
pub struct Adapter {
    name: String,
    text: Arc<str>,
}

impl Adapter {
    /// Reads it, and makes sure that it loads. A fault in it would otherwise be every student's.
    pub async fn load(
        file: &Path,
        confinement: Option<Arc<Confinement>>,
    ) -> Result<Self, LoadError> {
        let adapter = Self { name: file_name(file), text: text::read_string(file).await?.into() };
        let workspace = Workspace::empty(confinement)?;
        let request = Request { adapter: Some(adapter.to_text()), ..Request::default() };
        let mut child = host::start_function(&workspace, file, &request).await?;
        let IgnoredAny =
            function::wait_until_loaded(&mut child, &[], &adapter.name, WARM_UP_TIME).await?;
        Ok(adapter)
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn to_text(&self) -> AdapterText<'_> {
        AdapterText { name: &self.name, text: &self.text }
    }
}
