//! Fault: the socket stops blocking only for one peek.
use std::io::{self, Read};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;
pub struct Control(TcpStream);
impl Control {
    pub fn open(addr: SocketAddr) -> io::Result<Control> {
        Ok(Control(TcpStream::connect_timeout(&addr, Duration::from_secs(3))?))
    }
    pub fn ask(&mut self) -> io::Result<()> {
        io::Write::write_all(&mut self.0, b"NOOP")?; //~ missing-deadline
        self.0.read_exact(&mut [0; 4]) //~ missing-deadline
    }
    pub fn has_news(&self) -> io::Result<bool> {
        self.0.set_nonblocking(true)?;
        let news = self.0.peek(&mut [0]).is_ok();
        self.0.set_nonblocking(false)?;
        Ok(news)
    }
}
