//! Fault: a `message.timeout.ms` of 0 and `Timeout::Never` both mean for ever.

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

use rdkafka::ClientConfig;
use rdkafka::consumer::{BaseConsumer, Consumer};
use rdkafka::producer::{FutureProducer, FutureRecord};
use rdkafka::util::Timeout;

pub async fn announce(order: &str) -> anyhow::Result<bool> {
    let producer: FutureProducer = ClientConfig::new().set("message.timeout.ms", "0").create()?;
    let record = FutureRecord::to("orders").key(order).payload("paid");
    Ok(producer.send(record, Duration::from_secs(1)).await.is_ok()) //~ missing-deadline
}

pub fn topics(brokers: &str) -> anyhow::Result<usize> {
    let consumer: BaseConsumer = ClientConfig::new().set("bootstrap.servers", brokers).create()?;
    Ok(consumer.fetch_metadata(None, Timeout::Never)?.topics().len()) //~ missing-deadline
}
