//! Fault: the write half of a framed socket still writes to it after `with`.

use std::time::Duration;

use futures::{Sink, SinkExt, Stream, StreamExt, future};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::{Framed, LinesCodec, LinesCodecError};

struct Link<Out> {
    out: Out,
}

impl<Out: Sink<String> + Unpin> Link<Out> {
    async fn answer(mut self, mut pings: impl Stream + Unpin) {
        while pings.next().await.is_some() {
            let _ = self.out.send("pong".to_string()).await; //~ missing-deadline
        }
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let socket = timeout(Duration::from_secs(5), TcpStream::connect("127.0.0.1:9000")).await??;
    let (out, pings) = Framed::new(socket, LinesCodec::new()).split();
    let out = out.with(|line: String| future::ready(Ok::<_, LinesCodecError>(line)));
    Link { out }.answer(pings).await;
    Ok(())
}
