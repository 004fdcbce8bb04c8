//! Fault: the loop only repeats a failed read of one reply, so that is no steady read.
use std::io::{Read, Write};
fn main() {
    let t = std::time::Duration::from_secs(3);
    let mut s = std::net::TcpStream::connect_timeout(&std::env::args().nth(1).unwrap().parse().unwrap(), t).unwrap();
    s.set_write_timeout(Some(t)).unwrap();
    s.write_all(b"q").unwrap();
    let mut buf = vec![];
    loop {
        match s.read_to_end(&mut buf) { //~ missing-deadline
            Ok(_) => break,
            Err(e) => eprintln!("{e}"),
        }
    }
}
