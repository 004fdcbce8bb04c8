//! Fault: a failed connect continues past the pause at the bottom.
use std::io::Write;
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

pub struct Shipper {
    pub collector: SocketAddr,
}

impl Shipper {
    pub fn ship(&self, line: &[u8]) -> bool {
        for attempt in 1..=20 { //~ retry-without-backoff
            let Ok(mut stream) = TcpStream::connect_timeout(&self.collector, Duration::from_secs(1)) else {
                tracing::warn!(attempt, "collector is down");
                continue;
            };
            if stream.write_all(line).is_ok() {
                return true;
            }
            std::thread::sleep(Duration::from_millis(200 * attempt));
        }
        false
    }
}
