//! The feed keeps nobody waiting while it dials. The forwarder has already taken a message.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;

async fn feed() {
    loop {
        let mut stream = loop { //~ unbounded-retry note
            match TcpStream::connect("feed:7000").await {
                Ok(stream) => break stream,
                Err(_) => tokio::time::sleep(Duration::from_secs(1)).await,
            }
        };
        while stream.read_u8().await.is_ok() {}
    }
}

async fn forwarder(mut messages: Receiver<u8>) {
    while let Some(_message) = messages.recv().await {
        let _stream = loop { //~ unbounded-retry warning
            match TcpStream::connect("sink:7000").await {
                Ok(stream) => break stream,
                Err(_) => tokio::time::sleep(Duration::from_secs(1)).await,
            }
        };
    }
}

#[tokio::main]
async fn main() {
    let (_sender, messages) = tokio::sync::mpsc::channel(8);
    tokio::spawn(feed());
    tokio::spawn(forwarder(messages));
}
