//! Fine: delivery has 300 s by default, and a consumer waits by design.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
rdkafka = "0.40.0"

//- src/lib.rs
use std::time::Duration;

use rdkafka::consumer::{Consumer, StreamConsumer};
use rdkafka::producer::{FutureProducer, FutureRecord};
use rdkafka::{ClientConfig, Message};

pub async fn relay(brokers: &str) -> anyhow::Result<()> {
    let mut config = ClientConfig::new();
    config.set("bootstrap.servers", brokers).set("group.id", "relay");
    let consumer: StreamConsumer = config.create()?;
    let producer: FutureProducer = config.create()?;
    consumer.fetch_metadata(None, Duration::from_secs(5))?;
    consumer.subscribe(&["orders"])?;
    loop {
        let message = consumer.recv().await?;
        let record = FutureRecord::to("audit").key("order").payload(message.payload().unwrap_or_default());
        producer.send(record, Duration::ZERO).await.map_err(|(error, _)| error)?;
    }
}
