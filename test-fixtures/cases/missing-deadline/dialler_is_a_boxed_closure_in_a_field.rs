//! Two sessions keep a closure that dials. Only the second closure limits the connect.

use std::io;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

type Dial = dyn Fn(SocketAddr) -> io::Result<TcpStream> + Send + Sync;

pub struct Session {
    dial: Box<Dial>,
}

impl Session {
    pub fn new() -> Self {
        Self { dial: Self::plain_dial() }
    }

    pub fn impatient() -> Self {
        Self { dial: Box::new(|address| TcpStream::connect_timeout(&address, Duration::from_secs(2))) }
    }

    fn plain_dial() -> Box<Dial> {
        Box::new(|address| TcpStream::connect(address)) //~ missing-deadline
    }

    pub fn open(&self, address: SocketAddr) -> io::Result<TcpStream> {
        (self.dial)(address)
    }
}
