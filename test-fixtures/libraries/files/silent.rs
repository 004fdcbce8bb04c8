//! Fine: what is repeated waits on no other system.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
fs-err = "3"
reqwest = "0.13"

//- src/lib.rs
pub async fn settle(path: &str) {
    loop {
        if fs_err::tokio::remove_file(path).await.is_ok() {
            return;
        }
    }
}
