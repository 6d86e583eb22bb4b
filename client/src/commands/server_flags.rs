//! The flags of whatever talks to a server.

use std::env;
use std::path::PathBuf;

use ttt_protocol::internal::Name;
use ttt_protocol::wire::{DEFAULT_ADDRESS, Welcome};

use super::usage_error::UsageError;
use crate::console;
use crate::online::{Address, Dialer, Identity, Link, token};

#[derive(clap::Args)]
pub struct ServerFlags {
    /// The server; put `tls://` before one with a certificate
    #[arg(long, env = "TTT_SERVER", value_name = "HOST[:PORT]", default_value = DEFAULT_ADDRESS)]
    server: Address,
    /// With tls://, trust this PEM certificate instead of the system's
    #[arg(long, env = "TTT_CA", value_name = "FILE")]
    ca: Option<PathBuf>,
}

impl ServerFlags {
    /// Connects without a name, to look on.
    pub async fn connect_as_guest(&self) -> anyhow::Result<Link> {
        let (link, _) = self.connect(Identity::default()).await?;
        Ok(link)
    }

    /// Connects as a person, or as the named `bot`.
    pub async fn join(
        &self,
        name: Option<Name>,
        bot: Option<&str>,
    ) -> anyhow::Result<(Link, Welcome)> {
        self.connect(Identity::new(name, bot, self.token()?)).await
    }

    async fn connect(&self, identity: Identity) -> anyhow::Result<(Link, Welcome)> {
        Link::connect(Dialer::new(self.server.clone(), self.ca.as_deref(), identity)?).await
    }

    /// A token that could not be kept would claim the name and lose it, so then there is none.
    fn token(&self) -> Result<Option<String>, UsageError> {
        if let Some(given) = env::var("TTT_TOKEN").ok().filter(|given| !given.is_empty()) {
            let checked = token::checked(&given);
            return checked
                .map(Some)
                .map_err(|why| UsageError::new(format_args!("TTT_TOKEN: {why}")));
        }
        match token::kept_for(&self.server) {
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
