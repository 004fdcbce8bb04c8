//! Fine: the server is told to limit each query.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
clickhouse = "0.15.3"

//- src/lib.rs
use clickhouse::Client;

pub async fn visits(url: &str) -> clickhouse::error::Result<u64> {
    let client = Client::default().with_url(url).with_setting("max_execution_time", "10");
    client.query("SELECT count() FROM visits").fetch_one().await
}
