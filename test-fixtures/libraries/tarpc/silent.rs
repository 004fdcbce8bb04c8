//! Fine: the handler passes its context on, and code that holds none starts one.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
tarpc = "0.38"

//- src/lib.rs
use tarpc::context::{self, Context};

#[tarpc::service]
pub trait Stock {
    async fn level(item: u64) -> u32;
}

#[derive(Clone)]
pub struct Proxy(pub StockClient);

impl Stock for Proxy {
    async fn level(self, context: Context, item: u64) -> u32 {
        self.0.level(context, item).await.unwrap_or(0)
    }
}

pub async fn is_in_stock(stock: &StockClient, item: u64) -> bool {
    stock.level(context::current(), item).await.is_ok_and(|level| level > 0)
}
