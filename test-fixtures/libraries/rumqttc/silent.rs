//! Fine: a subscription is only queued for the event loop.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
rumqttc = "0.25"

//- src/lib.rs
pub async fn settle(client: &rumqttc::AsyncClient) {
    loop {
        if client.subscribe("orders", rumqttc::QoS::AtMostOnce).await.is_ok() {
            return;
        }
    }
}
