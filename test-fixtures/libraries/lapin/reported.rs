//! Fault: neither the handshake nor a publish has a limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
lapin = "4.13.1"

//- src/lib.rs
use lapin::{Connection, ConnectionProperties};

pub async fn announce(order: &[u8]) -> lapin::Result<()> {
    let uri = "amqp://broker/%2f?connection_timeout=2000";
    let connection = Connection::connect(uri, ConnectionProperties::default()).await?; //~ missing-deadline
    let channel = connection.create_channel().await?;
    channel.basic_publish("".into(), "orders".into(), Default::default(), order, Default::default()).await?; //~ missing-deadline
    Ok(())
}
