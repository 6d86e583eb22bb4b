//! The address at which other computers on the network reach this one.

use std::net::{IpAddr, Ipv4Addr, UdpSocket};

/// It is reserved for documentation, so only the default route leads to it.
const ELSEWHERE: (Ipv4Addr, u16) = (Ipv4Addr::new(192, 0, 2, 1), 9);

/// Only for a server that is `listening` on all addresses. It is looked up each time, since a
/// laptop moves from one network to the next.
pub fn network_address(listening: IpAddr) -> Option<IpAddr> {
    if !listening.is_unspecified() {
        return None;
    }
    // Connecting a UDP socket sends nothing. It only has the system choose the route.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    socket.connect(ELSEWHERE).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
