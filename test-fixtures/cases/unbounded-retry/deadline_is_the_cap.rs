//! Fine: attempts are not counted, but every failure checks a deadline set before the loop.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
use std::time::Instant;

pub fn wait_for_port(address: &SocketAddr) -> std::io::Result<TcpStream> {
    let started = Instant::now();
    loop {
        match TcpStream::connect_timeout(address, Duration::from_secs(1)) {
            Ok(socket) => return Ok(socket),
            Err(error) if started.elapsed() > Duration::from_secs(30) => return Err(error),
            Err(_) => std::thread::sleep(Duration::from_millis(250)),
        }
    }
}
