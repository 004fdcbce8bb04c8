//! Fault: the counter is compared only to log a line.
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
pub fn confirm(a: &SocketAddr) -> std::io::Result<()> {
    let mut tries = 0;
    loop { //~ unbounded-retry
        tries += 1;
        if tries == 2 {
            log::warn!("still trying");
        }
        let sent = TcpStream::connect_timeout(a, Duration::from_secs(1));
        if sent.is_err() {
            std::thread::sleep(Duration::from_millis(100));
            continue;
        }
        return Ok(());
    }
}
