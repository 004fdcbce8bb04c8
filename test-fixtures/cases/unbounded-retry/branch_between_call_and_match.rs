//! Fault: a branch that only prints lies between the call and the match on its result.
use std::io::{Error, ErrorKind, Result};
use std::net::{SocketAddr, TcpStream};
fn create(a: &SocketAddr) -> Result<TcpStream> { TcpStream::connect_timeout(a, std::time::Duration::from_secs(1)) }
pub fn lock(a: &SocketAddr, strict: bool) -> Result<TcpStream> {
    loop { //~ unbounded-retry
        let result = create(a);
        if strict { println!("tried"); }
        match result {
            Err(e) if e.kind() == ErrorKind::ConnectionReset => continue,
            Err(e) => return Err(e),
            Ok(s) => return Ok(s),
        }
    }
}
