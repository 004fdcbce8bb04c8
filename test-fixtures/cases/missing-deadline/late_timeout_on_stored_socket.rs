//! A limit that is set for the farewell does not cover the greeting.

use std::io::{self, Read};
use std::net::{SocketAddr, TcpStream};
use std::sync::Mutex;
use std::time::Duration;

pub struct Session {
    socket: Mutex<TcpStream>,
}

impl Session {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let socket = TcpStream::connect_timeout(&address, Duration::from_secs(1))?;
        let session = Self { socket: Mutex::new(socket) };
        session.socket.lock().unwrap().read_exact(&mut [0; 4])?; //~ missing-deadline
        Ok(session)
    }

    pub fn close(self) {
        let mut socket = self.socket.lock().unwrap();
        let _ = socket.set_read_timeout(Some(Duration::from_secs(1)));
        let _ = socket.read(&mut [0; 64]);
    }
}
