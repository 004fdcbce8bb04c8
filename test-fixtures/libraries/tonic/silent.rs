//! Fine: limits from the server, from an endpoint given to `connect`, and from an interceptor.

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
use tonic::transport::{Channel, Endpoint, Server};
use tonic::{Request, Response, Status};

mod shop {
    tonic::include_proto!("shop");
}

const LIMIT: Duration = Duration::from_secs(2);

struct Desk {
    stock: StockClient<Channel>,
}

#[tonic::async_trait]
impl Orders for Desk {
    async fn check(&self, request: Request<Item>) -> Result<Response<Level>, Status> {
        self.stock.clone().level(request.into_inner()).await
    }
}

fn limited(mut request: Request<()>) -> Result<Request<()>, Status> {
    request.set_timeout(LIMIT);
    Ok(request)
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let endpoint = Endpoint::from_static("http://stock:50051").connect_timeout(LIMIT);
    StockClient::connect(endpoint.clone().timeout(LIMIT)).await?.level(Item::default()).await?;

    let channel = endpoint.connect().await?;
    StockClient::with_interceptor(channel.clone(), limited).level(Item::default()).await?;

    let orders = OrdersServer::new(Desk { stock: StockClient::new(channel) });
    let router = Server::builder().timeout(Duration::from_secs(5)).add_service(orders);
    Ok(router.serve("127.0.0.1:50051".parse()?).await?)
}
