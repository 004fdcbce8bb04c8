//! Fine: socket options are shared with the clone, also when set after cloning.
use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

const LIMIT: Option<Duration> = Some(Duration::from_secs(4));

fn tune(socket: &TcpStream) -> std::io::Result<()> {
    socket.set_read_timeout(LIMIT).and_then(|()| socket.set_write_timeout(LIMIT))
}

fn version(addr: &SocketAddr) -> std::io::Result<String> {
    let mut writer = TcpStream::connect_timeout(addr, Duration::from_secs(1))?;
    let mut reader = BufReader::new(writer.try_clone()?);
    tune(&writer)?;
    writer.write_all(b"version\r\n")?;
    let mut line = String::new();
    reader.read_line(&mut line)?;
    Ok(line)
}

fn main() -> anyhow::Result<()> {
    println!("{}", version(&std::env::var("MEMCACHED")?.parse()?)?);
    Ok(())
}
