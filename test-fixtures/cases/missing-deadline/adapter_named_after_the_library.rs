//! Fine: another crate's `reqwest::Client` is no client of reqwest's.
use std::time::Duration;
pub struct Settings { pub timeout: Option<Duration> }
pub struct Api { http: rustify::clients::reqwest::Client }
impl Api {
    pub fn new(s: Settings) -> Api {
        let mut b = reqwest::ClientBuilder::new();
        b = b.timeout(Duration::from_secs(3));
        Api { http: rustify::clients::reqwest::Client::new("base", b.build().unwrap()) }
    }
    pub async fn call(&self, e: impl rustify::Endpoint) {
        let _ = e.exec(&self.http).await;
    }
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
reqwest = "0.13"
rustify = "0.7"
