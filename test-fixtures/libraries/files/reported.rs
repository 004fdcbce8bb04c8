//! Fault: the local wait puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
fs-err = "3"
reqwest = "0.13"

//- src/lib.rs
pub async fn ping(path: &str) -> bool {
    let _ = fs_err::tokio::remove_file(path).await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
