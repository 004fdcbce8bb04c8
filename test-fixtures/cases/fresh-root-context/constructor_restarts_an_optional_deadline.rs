//! Fault: each hop is rebuilt by a constructor that starts a new deadline, although the last hop has one.

//- src/main.rs
use std::io::{self, Read};
use std::net::TcpStream;
use std::time::{Duration, Instant};

struct Hop {
    host: String,
    port: u16,
    count: u8,
    deadline: Option<Instant>,
}

impl Hop {
    fn new(port: u16, count: u8) -> Self {
        let deadline = Some(Instant::now() + Duration::from_secs(5));
        Self { host: "127.0.0.1".into(), port, count, deadline }
    }
}

fn next_port(hop: &Hop) -> io::Result<u16> {
    let mut socket = TcpStream::connect((hop.host.as_str(), hop.port))?;
    if let Some(deadline) = hop.deadline {
        socket.set_read_timeout(Some(deadline.saturating_duration_since(Instant::now())))?;
    }
    let mut reply = [0; 2];
    socket.read_exact(&mut reply)?;
    Ok(u16::from_be_bytes(reply))
}

fn follow(mut hop: Hop) -> io::Result<()> {
    loop {
        let port = next_port(&hop)?;
        if port == 0 || hop.count > 5 {
            return Ok(());
        }
        hop = Hop::new(port, hop.count + 1); //~ fresh-root-context
    }
}

fn main() -> io::Result<()> {
    follow(Hop::new(9000, 0))
}
