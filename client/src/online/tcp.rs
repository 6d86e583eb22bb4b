//! Connects to a host, at whichever of its addresses answers.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::net::{TcpStream, lookup_host};
use tokio::time::sleep;

/// How long one address has before the next is tried beside it. RFC 8305 advises this time.
const HEAD_START: Duration = Duration::from_millis(250);

pub(super) async fn connect(host: &str, port: u16) -> io::Result<TcpStream> {
    let socket = connect_to_any(lookup_host((host, port)).await?).await?;
    socket.set_nodelay(true)?;
    Ok(socket)
}

async fn connect_to_any(addresses: impl Iterator<Item = SocketAddr>) -> io::Result<TcpStream> {
    let mut untried = addresses.peekable();
    let mut trying = FuturesUnordered::new();
    let mut last_error = io::Error::other("the host has no address");
    loop {
        trying.extend(untried.next().map(TcpStream::connect));
        tokio::select! {
            tried = trying.next() => match tried {
                Some(Ok(socket)) => return Ok(socket),
                Some(Err(error)) => last_error = error,
                None => return Err(last_error),
            },
            () = sleep(HEAD_START), if untried.peek().is_some() => {}
        }
    }
}

// Only Linux leaves a connection unanswered when the backlog is full.
#[cfg(target_os = "linux")]
#[cfg(test)]
mod tests {
    use tokio::net::{TcpListener, TcpSocket};
    use tokio::time::timeout;

    use super::*;

    fn bound() -> TcpSocket {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        socket
    }

    #[tokio::test]
    async fn an_address_that_is_silent_or_refuses_does_not_hide_the_next() {
        // One connection fills this backlog, and further ones get no answer.
        let silent = bound().listen(0).unwrap();
        let _waiting = TcpStream::connect(silent.local_addr().unwrap()).await.unwrap();
        let refusing = bound();
        let good = TcpListener::bind("127.0.0.1:0").await.unwrap();

        let addresses = [silent.local_addr(), refusing.local_addr(), good.local_addr()];
        let connecting = connect_to_any(addresses.into_iter().flatten());
        let socket = timeout(Duration::from_mins(1), connecting).await.unwrap().unwrap();
        assert_eq!(socket.peer_addr().unwrap(), good.local_addr().unwrap());

        let refused = connect_to_any(refusing.local_addr().into_iter()).await.unwrap_err();
        assert_eq!(refused.kind(), io::ErrorKind::ConnectionRefused);
    }
}
