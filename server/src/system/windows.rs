//! Windows. `unix` says what each item is for, and the comments here what Windows does otherwise.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use etcetera::{BaseStrategy, HomeDirError};
use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpSocket, TcpStream};
use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};

pub const HOW_TO_PERMIT: &str = "under Properties in Explorer";

/// This is `%LOCALAPPDATA%`. In a school `%APPDATA%` is often on the network, where a WAL is unsafe.
pub fn data_folder() -> Result<PathBuf, HomeDirError> {
    Ok(etcetera::choose_base_strategy()?.cache_dir())
}

/// No file can take the place of one that SQLite has open, so all have the same.
pub fn file_id(path: &Path) -> io::Result<(u64, u64)> {
    fs::metadata(path).map(|_| (0, 0))
}

/// There is no such limit.
pub fn catch_file_too_large() -> io::Result<()> {
    Ok(())
}

pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = ctrl_c()?;
    let mut hard_interrupt = ctrl_break()?;
    let mut close = ctrl_close()?;
    let mut shutdown = ctrl_shutdown()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = hard_interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}

/// The port is free at once in any case, and `SO_REUSEADDR` would take it from a running server.
/// But `[::]` must be told to take IPv4 too.
pub fn prepare_to_listen(socket: &TcpSocket, is_ipv6: bool) -> io::Result<()> {
    if is_ipv6 { SockRef::from(socket).set_only_v6(false) } else { Ok(()) }
}

/// It sends ten probes. Older versions refuse to be told another number.
pub fn give_up_dead_peer(socket: &TcpStream, time: Duration) -> io::Result<()> {
    let half = time / 2;
    let keepalive = TcpKeepalive::new().with_time(half).with_interval(half / 10);
    SockRef::from(socket).set_tcp_keepalive(&keepalive)
}
