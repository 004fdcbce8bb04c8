//! Fault: the client's limit is longer than the timer that it races.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
futures-timer = "3"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

use futures::future::{Either, select};

pub async fn ping() -> bool {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(30)).build().unwrap(); //~ timeout-inversion
    let sent = Box::pin(client.get("http://localhost/ping").send());
    matches!(select(sent, futures_timer::Delay::new(Duration::from_secs(2))).await, Either::Left((Ok(_), _)))
}
