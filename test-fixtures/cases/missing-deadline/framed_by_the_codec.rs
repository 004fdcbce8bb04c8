//! Fault: the codec frames the socket.
use futures::SinkExt;
use tokio_util::codec::{Decoder, Framed, LinesCodec};
#[tokio::main]
async fn main() -> std::io::Result<()> {
    let dial = tokio::net::TcpStream::connect("localhost:1");
    let tcp = tokio::time::timeout(std::time::Duration::from_secs(3), dial).await??;
    let mut io = LinesCodec::new().framed(tcp);
    let (_tx, mut rx) = tokio::sync::mpsc::channel::<String>(1);
    while let Some(line) = rx.recv().await {
        let _ = io.send(line).await; //~ missing-deadline
    }
    Ok(())
}
