//! Linux and macOS.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use etcetera::{BaseStrategy, HomeDirError};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpSocket, TcpStream};
use tokio::signal::unix::{SignalKind, signal};

/// How a user is given a file.
pub const HOW_TO_PERMIT: &str = "with chown and chmod";

/// Its number on Linux, macOS and the BSDs.
const SIGXFSZ: i32 = 25;

/// Where the user's programs keep their data.
pub fn data_folder() -> Result<PathBuf, HomeDirError> {
    Ok(etcetera::choose_base_strategy()?.data_dir())
}

/// It changes when another file takes the place of this one. The file must not be opened for
/// that, since closing it again would drop SQLite's locks.
pub fn file_id(path: &Path) -> io::Result<(u64, u64)> {
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

/// From now on, a limit on file size is a failed write like a full disk, and not a silent death.
pub fn catch_file_too_large() -> io::Result<()> {
    // Tokio's handler stays in place without a listener.
    signal(SignalKind::from_raw(SIGXFSZ)).map(drop)
}

/// Listens at once, and resolves when the operator asks the server to stop.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

/// Lets a restarted server have its port back at once.
pub fn prepare_to_listen(socket: &TcpSocket, _is_ipv6: bool) -> io::Result<()> {
    socket.set_reuseaddr(true)
}

/// Has the connection fail once its peer has acknowledged nothing for `time`.
pub fn give_up_dead_peer(socket: &TcpStream, time: Duration) -> io::Result<()> {
    let socket = SockRef::from(socket);
    let half = time / 2;
    // Keepalive says nothing while data is unacknowledged. Elsewhere the system's own limit holds then.
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(time))?;
    socket.set_tcp_keepalive(
        &TcpKeepalive::new().with_time(half).with_interval(half / 3).with_retries(3),
    )
}
