//! Fine: the client that the inner future gives has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reblessive = "0.4"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub async fn ping(stack: &mut reblessive::Stk) -> bool {
    let client = stack.run(|_| async { reqwest::Client::builder().timeout(Duration::from_secs(5)).build().unwrap() }).await;
    client.get("http://localhost/ping").send().await.is_ok()
}
