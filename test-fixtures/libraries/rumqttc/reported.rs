//! Fault: the local wait puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
rumqttc = "0.25"

//- src/lib.rs
pub async fn ping(client: &rumqttc::AsyncClient) -> bool {
    let _ = client.subscribe("orders", rumqttc::QoS::AtMostOnce).await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
