//! A viewer that stops reading parks only the task that reports to it.

use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};

async fn report(mut socket: TcpStream) -> anyhow::Result<()> {
    // An attribute may open a body.
    #![allow(clippy::infinite_loop)]
    loop {
        tokio::time::sleep(Duration::from_secs(1)).await;
        socket.write_all(b"alive").await?; //~ missing-deadline note
    }
}

pub async fn serve() -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;
    loop {
        tokio::spawn(report(listener.accept().await?.0));
    }
}
