//! Fine: the socket's read and write timeouts still hold inside the `BufReader`.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(2);

pub fn banner(address: &SocketAddr) -> std::io::Result<String> {
    let mut socket = TcpStream::connect_timeout(address, LIMIT)?;
    socket.set_read_timeout(Some(LIMIT))?;
    socket.set_write_timeout(Some(LIMIT))?;
    socket.write_all(b"HELLO\n")?;
    let mut line = String::new();
    BufReader::new(socket).read_line(&mut line)?;
    Ok(line)
}
