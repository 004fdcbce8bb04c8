//! Fault: a generated client with no limits, and a call that may outlast the server's own timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tonic = "0.14"

//- src/main.rs
use std::time::Duration;

use shop::orders_server::{Orders, OrdersServer};
use shop::stock_client::StockClient;
use shop::{Item, Level};
use tonic::transport::{Channel, Server};
use tonic::{Request, Response, Status};

mod shop {
    tonic::include_proto!("shop");
}

struct Desk {
    stock: StockClient<Channel>,
}

#[tonic::async_trait]
impl Orders for Desk {
    async fn check(&self, request: Request<Item>) -> Result<Response<Level>, Status> {
        let mut outbound = Request::new(request.into_inner());
        outbound.set_timeout(Duration::from_secs(10)); //~ timeout-inversion
        self.stock.clone().level(outbound).await
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut stock = StockClient::connect("http://stock:50051").await?; //~ missing-deadline
    stock.level(Item::default()).await?; //~ missing-deadline
    let orders = OrdersServer::new(Desk { stock }).max_decoding_message_size(1 << 20);
    let router = Server::builder().timeout(Duration::from_secs(5)).add_service(orders);
    Ok(router.serve("127.0.0.1:50051".parse()?).await?)
}
