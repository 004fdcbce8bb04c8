//! Fine: a disconnect waits for no answer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
mysql_async = "0.37"

//- src/lib.rs
pub async fn close(url: &str) -> mysql_async::Result<()> {
    mysql_async::Pool::from_url(url)?.disconnect().await
}
