//! Fault: connecting and writing are limited, and reading the answer is not.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

fn dial(address: &SocketAddr) -> std::io::Result<TcpStream> {
    let socket = TcpStream::connect_timeout(address, Duration::from_secs(2))?;
    socket.set_write_timeout(Some(Duration::from_secs(2)))?;
    Ok(socket)
}

pub fn weight(address: &SocketAddr) -> std::io::Result<u32> {
    let mut socket = dial(address)?;
    socket.write_all(b"WEIGH\n")?;
    let mut answer = [0; 4];
    socket.read_exact(&mut answer)?; //~ missing-deadline
    Ok(u32::from_be_bytes(answer))
}
