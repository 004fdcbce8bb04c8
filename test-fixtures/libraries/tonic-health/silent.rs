//! Fine: the reporter only changes state in memory.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
tonic-health = "0.14"

//- src/lib.rs
pub async fn run(reporter: &tonic_health::server::HealthReporter) {
    let _ = reporter.set_service_status("", tonic_health::ServingStatus::Serving).await;
}
