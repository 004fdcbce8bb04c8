//! Fault: neither a query nor a cursor has a limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
clickhouse = "0.15.3"

//- src/lib.rs
use clickhouse::Client;

pub async fn first_visit(url: &str) -> clickhouse::error::Result<Option<u64>> {
    let client = Client::default().with_url(url);
    client.query("OPTIMIZE TABLE visits").execute().await?; //~ missing-deadline
    let mut rows = client.query("SELECT id FROM visits").fetch::<u64>()?; //~ missing-deadline
    rows.next().await
}
