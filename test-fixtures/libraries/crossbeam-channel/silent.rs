//! Fine: the timeout is a worker's tick.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
crossbeam-channel = "0.5"
reqwest = "0.13"

//- src/lib.rs
use std::time::Duration;

pub fn sweep(stop: crossbeam_channel::Receiver<()>) {
    while stop.recv_timeout(Duration::from_secs(60)).is_err() {
        println!("sweeping");
    }
}
