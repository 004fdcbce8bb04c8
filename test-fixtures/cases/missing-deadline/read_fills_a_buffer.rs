//! `fill_buf` is a read. A buffer that a read has filled no longer holds zeros, so the write is reached.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(1);

pub fn has_banner(address: &SocketAddr) -> io::Result<bool> {
    let mut reader = BufReader::new(TcpStream::connect_timeout(address, LIMIT)?);
    Ok(!reader.fill_buf()?.is_empty()) //~ missing-deadline
}

pub fn greet(address: &SocketAddr, key: &[u8]) -> io::Result<()> {
    let mut socket = TcpStream::connect_timeout(address, LIMIT)?;
    socket.set_read_timeout(Some(LIMIT))?;
    let mut wants_key = [0];
    socket.read_exact(&mut wants_key)?;
    if wants_key[0] == 0 {
        return Ok(());
    }
    socket.write_all(key) //~ missing-deadline
}
