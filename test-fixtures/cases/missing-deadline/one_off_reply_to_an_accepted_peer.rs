//! Fine: one short line on an accepted socket fits its buffer, which is a note.

use tokio::io::AsyncWriteExt;

pub async fn serve() -> std::io::Result<()> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:7000").await?;
    loop {
        let (mut socket, _) = listener.accept().await?;
        tokio::spawn(async move { socket.write_all(b"ready\n").await });
    }
}
