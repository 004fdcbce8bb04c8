//! Fault: the layer and the service inside it use the same limit.

use std::io;
use std::task::{Context, Poll};
use std::time::Duration;

use futures::future::BoxFuture;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tower::timeout::TimeoutLayer;
use tower::{Layer, Service, ServiceExt};

const LIMIT: Duration = Duration::from_secs(3);

struct Dialler;

impl Service<u16> for Dialler {
    type Response = TcpStream;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<TcpStream>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, port: u16) -> Self::Future {
        Box::pin(async move { timeout(LIMIT, TcpStream::connect(("127.0.0.1", port))).await? }) //~ timeout-inversion
    }
}

#[tokio::main]
async fn main() {
    let _ = TimeoutLayer::new(LIMIT).layer(Dialler).oneshot(9000).await;
}
