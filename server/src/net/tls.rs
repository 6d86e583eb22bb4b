//! TLS, for the wire and the page alike.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio::net::TcpStream;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use ttt_protocol::wire::{Code, Problem};

/// What a client that speaks in the clear is told, in the clear.
pub(super) fn required() -> Problem {
    let why = "this server speaks only TLS; connect with tls:// or https://";
    Problem::new(Code::UnsupportedProtocol, why)
}

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
pub fn acceptor(cert: &Path, key: &Path) -> anyhow::Result<TlsAcceptor> {
    let chain: Vec<_> = CertificateDer::pem_file_iter(cert)
        .and_then(Iterator::collect)
        .with_context(|| format!("--tls-cert needs a PEM certificate, not {}", cert.display()))?;
    ensure!(!chain.is_empty(), "--tls-cert needs a PEM certificate; {} has none", cert.display());
    let key = PrivateKeyDer::from_pem_file(key)
        .with_context(|| format!("--tls-key needs a PEM private key, not {}", key.display()))?;
    let config = ServerConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_no_client_auth()
        .with_single_cert(chain, key)
        .context("--tls-key must be the key of --tls-cert")?;
    Ok(Arc::new(config).into())
}

/// Waits for the first byte, and leaves it unread.
pub(super) async fn is_handshake(socket: &TcpStream) -> bool {
    const HANDSHAKE_RECORD: u8 = 0x16;
    let mut first = [0];
    socket.peek(&mut first).await.is_ok() && first == [HANDSHAKE_RECORD]
}
