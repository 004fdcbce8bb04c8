//! Fine: the timeout is a worker's tick, and no failure.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
compio = "0.19"
tokio = "1"

//- src/lib.rs
use std::time::Duration;

pub async fn sweep(mut stop: tokio::sync::mpsc::Receiver<()>) {
    loop {
        match compio::time::timeout(Duration::from_secs(60), stop.recv()).await {
            Ok(_) => break,
            Err(_) => println!("sweeping"),
        }
    }
}
