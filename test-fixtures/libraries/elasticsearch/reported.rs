//! Fault: the request's `timeout` is only a parameter for the server.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
elasticsearch = "9.1.0-alpha.1"

//- src/lib.rs
use elasticsearch::http::transport::Transport;
use elasticsearch::{Elasticsearch, SearchParts};

pub async fn books(url: &str) -> anyhow::Result<String> {
    let client = Elasticsearch::new(Transport::single_node(url)?);
    let response = client.search(SearchParts::Index(&["books"])).timeout("5s").send().await?; //~ missing-deadline
    Ok(response.text().await?)
}
