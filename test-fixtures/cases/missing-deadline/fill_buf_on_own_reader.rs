//! `fill_buf` reads through the workspace's own `Read`.

use std::io::{self, BufRead, BufReader, Read};
use std::net::TcpStream;

struct Wire(TcpStream);

impl Read for Wire {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.read(into) //~ missing-deadline
    }
}

fn main() -> io::Result<()> {
    let socket = TcpStream::connect_timeout(&"127.0.0.1:1".parse().unwrap(), std::time::Duration::from_secs(1))?;
    let mut reader = BufReader::new(Wire(socket));
    reader.fill_buf()?;
    Ok(())
}
