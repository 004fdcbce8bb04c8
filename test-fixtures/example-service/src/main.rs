//! Wires the shop together and serves it.

use std::env;

use reqwest::Client;
use shop::repository::Orders;
use shop::service::Shop;
use tokio::net::TcpListener;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let orders = Orders::open(&env::var("DATABASE_URL")?)?;
    let http = Client::builder().user_agent("shop").build()?;
    let shop = Shop::new(orders, http, env::var("RECEIPTS_URL")?);

    let listener = TcpListener::bind("127.0.0.1:8080").await?;
    axum::serve(listener, shop::gateway(shop)).await?;
    Ok(())
}
