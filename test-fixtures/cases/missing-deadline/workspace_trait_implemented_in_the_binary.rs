//! Fault: the library calls two methods of a trait that the binary implements, and limits only one.

//- Cargo.toml
[package]
name = "relay"
version = "0.1.0"
edition = "2024"

[dependencies]
async-trait = "0.1.95"
reqwest = { version = "0.13.6", default-features = false, features = ["json", "blocking"] }
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

#[async_trait::async_trait]
pub trait Sink: Send + Sync {
    async fn ready(&self) -> bool;
    async fn deliver(&self, line: String) -> bool;
}

pub async fn relay(sink: &dyn Sink, line: String) -> bool {
    let ready = tokio::time::timeout(Duration::from_secs(1), sink.ready()).await;
    ready == Ok(true) && sink.deliver(line).await
}

//- src/main.rs
struct Webhook(reqwest::Client, String);

#[async_trait::async_trait]
impl relay::Sink for Webhook {
    async fn ready(&self) -> bool {
        self.0.head(&self.1).send().await.is_ok()
    }

    async fn deliver(&self, line: String) -> bool {
        self.0.post(&self.1).body(line).send().await.is_ok() //~ missing-deadline
    }
}

#[tokio::main]
async fn main() {
    let sink = Webhook(reqwest::Client::new(), std::env::var("HOOK").expect("HOOK is set"));
    println!("{}", relay::relay(&sink, "hello".to_owned()).await);
}
