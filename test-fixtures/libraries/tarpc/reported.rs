//! Fault: the handler holds its caller's context, and hands down a new one.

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
    async fn level(self, _: Context, item: u64) -> u32 {
        let fresh = context::current(); //~ fresh-root-context
        self.0.level(fresh, item).await.unwrap_or(0)
    }
}
