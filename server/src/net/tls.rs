//! TLS, for the wire and the page alike.

use std::path::Path;
use std::sync::Arc;
use std::{fs, io, thread};

use anyhow::{Context, anyhow, ensure};
use tokio::net::TcpStream;
use tokio::runtime;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{Error, ServerConfig};
use tokio_rustls::server::TlsStream;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;
use ttt_protocol::wire::{Code, Problem};

/// Does handshakes on a thread of its own, since each costs as much as a hundred moves.
#[derive(Clone)]
pub struct Acceptor {
    tls: TlsAcceptor,
    thread: runtime::Handle,
}

impl Acceptor {
    /// Its thread runs until `stop`.
    pub fn start(cert: &Path, key: &Path, stop: CancellationToken) -> anyhow::Result<Self> {
        let tls = Arc::new(config(cert, key)?).into();
        let handshakes = runtime::Builder::new_current_thread().build()?;
        let thread = handshakes.handle().clone();
        let run = move || handshakes.block_on(stop.cancelled());
        thread::Builder::new().name("handshakes".into()).spawn(run)?;
        Ok(Self { tls, thread })
    }

    pub(super) async fn accept(&self, socket: TcpStream) -> io::Result<TlsStream<TcpStream>> {
        AbortOnDropHandle::new(self.thread.spawn(self.tls.accept(socket))).await?
    }
}

/// What a client that speaks in the clear is told, in the clear.
pub(super) fn required() -> Problem {
    let why = "this server speaks only TLS; connect with tls:// or https://";
    Problem::new(Code::UnsupportedProtocol, why)
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
fn config(cert: &Path, key: &Path) -> anyhow::Result<ServerConfig> {
    let chain: Vec<_> = CertificateDer::pem_slice_iter(&read("--tls-cert", cert)?)
        .collect::<Result<_, _>>()
        .with_context(|| format!("--tls-cert needs a PEM certificate, not {}", cert.display()))?;
    ensure!(!chain.is_empty(), "--tls-cert needs a PEM certificate; {} has none", cert.display());
    let key = PrivateKeyDer::from_pem_slice(&read("--tls-key", key)?).with_context(|| {
        format!("--tls-key needs a PEM private key without a passphrase, not {}", key.display())
    })?;
    ServerConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .map_err(|error| match error {
            Error::InconsistentKeys(_) => anyhow!("--tls-key must be the key of --tls-cert"),
            Error::InvalidCertificate(cause) => {
                anyhow!("--tls-cert needs an X.509 certificate of version 3 ({cause})")
            }
            _ => anyhow!(
                "--tls-key is of a kind that is not supported, as P-521 is; make a key with RSA \
                 (2,048 to 4,096 bits), P-256, P-384 or Ed25519, and a certificate for it"
            ),
        })
}

fn read(flag: &str, file: &Path) -> anyhow::Result<Vec<u8>> {
    fs::read(file).with_context(|| {
        format!("{flag} needs a file that this user can read, not {}", file.display())
    })
}

/// Waits for the first byte, and leaves it unread.
pub(super) async fn is_handshake(socket: &TcpStream) -> bool {
    const HANDSHAKE_RECORD: u8 = 0x16;
    let mut first = [0];
    socket.peek(&mut first).await.is_ok() && first == [HANDSHAKE_RECORD]
}
