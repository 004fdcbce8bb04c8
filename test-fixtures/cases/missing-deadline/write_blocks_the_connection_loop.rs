//! Fault: a subscriber that stops reading blocks the write, and with it the connection's loop.

use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast::{Receiver, Sender};

async fn feed(mut socket: TcpStream, mut news: Receiver<String>) -> anyhow::Result<()> {
    loop {
        let line = news.recv().await?;
        socket.write_all(line.as_bytes()).await?; //~ missing-deadline
    }
}

pub async fn serve(news: Sender<String>) -> anyhow::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:7000").await?;
    loop {
        let (socket, _) = listener.accept().await?;
        tokio::spawn(feed(socket, news.subscribe()));
    }
}
