//! Fine: a function that returns `Poll` reads a socket that does not block.

use std::io::{self, Read};
use std::net::TcpStream;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

fn poll_byte(socket: &mut TcpStream, cx: &mut Context) -> Poll<io::Result<usize>> {
    match socket.read(&mut [0]) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
            cx.waker().wake_by_ref();
            Poll::Pending
        }
        outcome => Poll::Ready(outcome),
    }
}

pub async fn first_byte(listener: &std::net::TcpListener, unblock: fn(&TcpStream)) -> anyhow::Result<usize> {
    let mut socket = listener.accept()?.0;
    unblock(&socket);
    let read = async {
        loop {
            if let Poll::Ready(outcome) = poll_byte(&mut socket, &mut Context::from_waker(Waker::noop())) {
                return outcome;
            }
            tokio::task::yield_now().await;
        }
    };
    Ok(tokio::time::timeout(Duration::from_secs(5), read).await??)
}
