//! Fine: `#[path]` selects the client with a timeout, and the bare ones are in an unused file, a test and an example.

//- Cargo.toml
[package]
name = "probe"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = { version = "0.13.6", default-features = false, features = ["json", "blocking"] }
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
#[path = "net/limited.rs"]
mod client;
#[cfg(test)]
mod tests;

pub async fn alive(url: &str) -> reqwest::Result<bool> {
    Ok(client::build()?.head(url).send().await?.status().is_success())
}

//- src/net/limited.rs
pub(crate) fn build() -> reqwest::Result<reqwest::Client> {
    reqwest::Client::builder().timeout(std::time::Duration::from_secs(2)).build()
}

//- src/client.rs
pub(crate) fn build() -> reqwest::Result<reqwest::Client> {
    reqwest::Client::builder().build()
}

//- src/tests.rs
#[tokio::test]
async fn rejects_a_malformed_url() {
    assert!(reqwest::get("not a url").await.is_err());
}

//- examples/compare.rs
#[tokio::main]
async fn main() {
    let url = std::env::var("PEER").expect("PEER is set");
    println!("{}", reqwest::get(url).await.is_ok());
}
