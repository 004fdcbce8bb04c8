//! Fine: what is repeated waits on no other system.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
compio = "0.19"
reqwest = "0.13"

//- src/lib.rs
pub async fn settle(path: &str) {
    loop {
        if compio::fs::remove_file(path).await.is_ok() {
            return;
        }
    }
}
