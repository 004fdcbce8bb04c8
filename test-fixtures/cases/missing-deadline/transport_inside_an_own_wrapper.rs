//! Fault: a socket and a channel with no limit are used through wrappers that only pass calls on.

use std::pin::Pin;
use std::task::{Context, Poll};

use ledger::books_client::BooksClient;
use tokio::io::{AsyncRead, AsyncReadExt, ReadBuf};
use tokio::net::TcpListener;
use tonic::codegen::http::Request;
use tonic::transport::{Channel, Endpoint};

mod ledger {
    tonic::include_proto!("ledger");
}

struct Counted(tokio::net::TcpStream);

impl AsyncRead for Counted {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<std::io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buffer)
    }
}

struct Metered(Channel);

impl tower::Service<Request<tonic::body::Body>> for Metered {
    type Response = <Channel as tower::Service<Request<tonic::body::Body>>>::Response;
    type Error = tonic::transport::Error;
    type Future = tonic::transport::channel::ResponseFuture;

    fn poll_ready(&mut self, cx: &mut Context) -> Poll<Result<(), Self::Error>> {
        self.0.poll_ready(cx)
    }

    fn call(&mut self, request: Request<tonic::body::Body>) -> Self::Future {
        self.0.call(request)
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut guest = Counted(TcpListener::bind("127.0.0.1:7000").await?.accept().await?.0);
    AsyncReadExt::read_exact(&mut guest, &mut [0; 4]).await?; //~ missing-deadline
    let channel = Endpoint::from_static("http://127.0.0.1:7001").connect_lazy();
    BooksClient::new(Metered(channel)).balance(ledger::Account::default()).await?; //~ missing-deadline
    Ok(())
}
