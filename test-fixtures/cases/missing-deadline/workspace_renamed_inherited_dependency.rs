//! Fault: reqwest is inherited under another name, and its default client is re-exported by a second crate.

//- Cargo.toml
[workspace]
members = ["crates/*"]
resolver = "3"

[workspace.dependencies]
web = { package = "reqwest", version = "0.13.6", default-features = false }
net = { package = "shop-net", path = "crates/net" }

//- crates/net/Cargo.toml
[package]
name = "shop-net"
version = "0.1.0"
edition = "2024"

[dependencies]
web.workspace = true

//- crates/net/src/lib.rs
mod clients;

pub use clients::*;

//- crates/net/src/clients.rs
pub use web::Client as Http;

pub fn outbound() -> Http {
    Http::new()
}

//- crates/stock/Cargo.toml
[package]
name = "stock"
version = "0.1.0"
edition = "2024"

[dependencies]
net.workspace = true

//- crates/stock/src/lib.rs
pub async fn in_stock(url: &str) -> bool {
    net::outbound().head(url).send().await.is_ok() //~ missing-deadline
}
