//! The flags of whatever talks to a server.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use ttt_protocol::internal::Name;
use ttt_protocol::wire::{DEFAULT_ADDRESS, Welcome};

use super::usage_error::UsageError;
use crate::console;
use crate::online::{Address, Dialer, Identity, Link, token};

// Their values are read only when a server is needed, so that a mistake in the environment stops
// no other command.
#[derive(clap::Args)]
pub struct ServerFlags {
    /// The server; put `tls://` before one with a certificate
    #[arg(long, env = "TTT_SERVER", value_name = "HOST[:PORT]", default_value = DEFAULT_ADDRESS)]
    server: OsString,
    /// With tls://, trust this PEM certificate instead of the system's
    #[arg(long, env = "TTT_CA", value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    ca: Option<OsString>,
}

impl ServerFlags {
    /// Connects without a name, to look on.
    pub async fn connect_as_guest(&self) -> anyhow::Result<(Link, Welcome)> {
        self.connect(Identity::default()).await
    }

    /// Connects as a person, or as the named `bot`.
    pub async fn connect_with_name(
        &self,
        name: Option<Name>,
        bot: Option<&str>,
    ) -> anyhow::Result<(Link, Welcome)> {
        self.connect(Identity::new(name, bot, self.token()?)).await
    }

    async fn connect(&self, identity: Identity) -> anyhow::Result<(Link, Welcome)> {
        let ca = self.ca.as_ref().filter(|ca| !ca.is_empty()).map(Path::new);
        Link::connect(Dialer::new(self.address()?, ca, identity)?).await
    }

    fn address(&self) -> Result<Address, UsageError> {
        let text = self.server.to_string_lossy();
        text.parse().map_err(|why| {
            UsageError::new(format_args!("--server or TTT_SERVER is {text:?}: {why:#}"))
        })
    }

    /// A token that could not be kept would claim the name and lose it, so then there is none.
    fn token(&self) -> Result<Option<String>, UsageError> {
        if let Some(given) = env::var("TTT_TOKEN").ok().filter(|given| !given.is_empty()) {
            let checked = token::checked(&given);
            return checked
                .map(Some)
                .map_err(|why| UsageError::new(format_args!("TTT_TOKEN: {why}")));
        }
        match token::kept_for(&self.address()?) {
            Ok(kept) => Ok(Some(kept)),
            Err(why) => {
                console::warn(format_args!(
                    "{why:#}; playing as a guest. Mend that, or set TTT_TOKEN"
                ));
                Ok(None)
            }
        }
    }
}
