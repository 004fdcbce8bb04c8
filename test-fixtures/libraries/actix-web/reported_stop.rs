//! Fault: the wait by design puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping(server: actix_web::dev::ServerHandle) -> bool {
    let _ = server.stop(true).await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
