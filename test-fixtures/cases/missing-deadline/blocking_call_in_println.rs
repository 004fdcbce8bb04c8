//! A call that can fail is still made when it is only printed.

use std::io::{self, Read};
use std::net::TcpStream;

fn main() -> io::Result<()> {
    let mut socket = TcpStream::connect_timeout(&"127.0.0.1:1".parse().unwrap(), std::time::Duration::from_secs(1))?;
    println!("{}", socket.read(&mut [0; 64])?); //~ missing-deadline
    Ok(())
}
