//! Whom the client trusts, and why a TLS handshake has failed.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
use tokio_rustls::TlsConnector;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{CertificateError, ClientConfig, Error, RootCertStore};

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
pub(super) fn connector(ca: Option<&Path>) -> anyhow::Result<TlsConnector> {
    let certificates = match ca {
        Some(path) => CertificateDer::pem_file_iter(path)
            .and_then(Iterator::collect)
            .with_context(|| format!("--ca needs a PEM certificate, not {}", path.display()))?,
        None => rustls_native_certs::load_native_certs().certs,
    };
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    ensure!(!roots.is_empty(), "there is no certificate to trust; name a PEM file with --ca");
    let config = ClientConfig::builder_with_provider(ring::default_provider().into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    Ok(Arc::new(config).into())
}

pub(super) fn explain(error: &Error) -> String {
    let remedy = match error {
        Error::InvalidCertificate(flaw) => remedy_for_certificate(flaw),
        Error::InvalidMessage(_) => "leave out tls:// if the server has no certificate",
        _ => {
            "the server needs TLS 1.2 or 1.3, and a key of RSA, P-256, P-384 or Ed25519, not P-521"
        }
    };
    format!("TLS failed: {error}; {remedy}")
}

fn remedy_for_certificate(flaw: &CertificateError) -> &'static str {
    use CertificateError::{
        BadSignature, Expired, ExpiredContext, NotValidForName, NotValidForNameContext,
        NotValidYet, NotValidYetContext, Other, UnknownIssuer,
    };
    match flaw {
        UnknownIssuer | BadSignature => {
            "name the server's own certificate, or that of its authority, with --ca"
        }
        NotValidForName | NotValidForNameContext { .. } => {
            "use a host name that is in the certificate's subjectAltName"
        }
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            "check this computer's clock, or have the server's certificate renewed"
        }
        // Rustls has no case of its own for this.
        Other(cause) if cause.to_string().contains("CaUsedAsEndEntity") => {
            "the server's certificate is marked as a CA, which it may not be; make it again with \
             `-addext basicConstraints=critical,CA:FALSE`"
        }
        _ => "the server needs another certificate",
    }
}
