//! Fault: the wait by design puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tonic-health = "0.14"

//- src/lib.rs
pub async fn ping(reporter: &tonic_health::server::HealthReporter) -> bool {
    let _ = reporter.set_service_status("", tonic_health::ServingStatus::Serving).await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
