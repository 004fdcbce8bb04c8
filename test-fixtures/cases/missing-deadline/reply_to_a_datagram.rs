//! The reply to a datagram may be lost, so the read needs a limit.

use std::io;
use std::net::UdpSocket;
use std::time::Duration;

pub fn ask_time(server: &str) -> io::Result<usize> {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    socket.connect(server)?;
    socket.send(&[0x1b; 48])?;
    socket.recv(&mut [0; 48]) //~ missing-deadline
}

pub fn ask_time_briefly(server: &str) -> io::Result<usize> {
    let socket = UdpSocket::bind("127.0.0.1:0")?;
    socket.set_read_timeout(Some(Duration::from_secs(2)))?;
    socket.connect(server)?;
    socket.send(&[0x1b; 48])?;
    socket.recv(&mut [0; 48])
}
