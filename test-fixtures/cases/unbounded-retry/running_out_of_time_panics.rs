//! Fine: a deadline is a cap even if passing it panics.

use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

pub fn wait_for_port(address: &SocketAddr, patience: Duration) -> TcpStream {
    let started = Instant::now();
    while started.elapsed() < patience {
        match TcpStream::connect_timeout(address, Duration::from_secs(1)) {
            Ok(socket) => return socket,
            Err(_) => std::thread::sleep(Duration::from_millis(250)),
        }
    }
    panic!("the port never opened")
}

pub fn wait_until(address: &SocketAddr, deadline: Instant) -> TcpStream {
    loop {
        if let Ok(socket) = TcpStream::connect_timeout(address, Duration::from_secs(1)) {
            return socket;
        }
        assert!(Instant::now() < deadline, "the port never opened");
        std::thread::sleep(Duration::from_millis(250));
    }
}
