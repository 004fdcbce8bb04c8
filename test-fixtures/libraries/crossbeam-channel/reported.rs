//! Fault: the thread runs on after the wait for its answer expires.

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

pub fn fetch(client: reqwest::blocking::Client) -> bool {
    let (sender, receiver) = crossbeam_channel::bounded(1);
    std::thread::spawn(move || {
        let reply = client.get("http://localhost/report").send();
        let _ = sender.send(reply.is_ok());
    });
    receiver.recv_timeout(Duration::from_secs(2)).is_ok() //~ leaky-timeout
}
