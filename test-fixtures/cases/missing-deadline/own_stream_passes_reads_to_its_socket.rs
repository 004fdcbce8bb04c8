//! A wrapper that polls a socket waits as that socket does, unless it holds a timer too.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep};

enum Link {
    Plain(TcpStream),
    Closed,
}

impl AsyncRead for Link {
    fn poll_read(self: Pin<&mut Self>, cx: &mut Context, buf: &mut ReadBuf) -> Poll<io::Result<()>> {
        match self.get_mut() {
            Self::Plain(socket) => Pin::new(socket).poll_read(cx, buf),
            Self::Closed => Poll::Ready(Ok(())),
        }
    }
}

struct Metered {
    link: Link,
    polls: u64,
}

impl AsyncRead for Metered {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buf: &mut ReadBuf) -> Poll<io::Result<()>> {
        self.polls += 1;
        Pin::new(&mut self.link).poll_read(cx, buf)
    }
}

struct Expiring {
    socket: TcpStream,
    expiry: Pin<Box<Sleep>>,
}

impl AsyncRead for Expiring {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buf: &mut ReadBuf) -> Poll<io::Result<()>> {
        if self.expiry.as_mut().poll(cx).is_ready() {
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        Pin::new(&mut self.socket).poll_read(cx, buf)
    }
}

#[tokio::main]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;

    let (socket, _) = listener.accept().await?;
    let mut metered = Metered { link: Link::Plain(socket), polls: 0 };
    metered.read_u32().await?; //~ missing-deadline

    let (socket, _) = listener.accept().await?;
    let mut expiring = Expiring { socket, expiry: Box::pin(sleep(Duration::from_secs(5))) };
    expiring.read_u32().await?;
    Ok(())
}
