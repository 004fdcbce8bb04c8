//! No peer can keep interrupting a system call, but one can keep a read timing out.

use std::io::{self, ErrorKind, Read};
use std::net::TcpStream;

pub fn read_some(socket: &mut TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match socket.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            result => return result,
        }
    }
}

pub fn read_matched(socket: &mut TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match socket.read(buffer) {
            Ok(count) => return Ok(count),
            Err(error) => match error.kind() {
                io::ErrorKind::Interrupted => {}
                _ => return Err(error),
            },
        }
    }
}

pub fn read_patiently(socket: &mut TcpStream, buffer: &mut [u8]) -> io::Result<usize> {
    loop { //~ unbounded-retry
        match socket.read(buffer) {
            Ok(count) => return Ok(count),
            Err(error) if matches!(error.kind(), ErrorKind::Interrupted | ErrorKind::TimedOut) => continue,
            Err(error) => return Err(error),
        }
    }
}
