//! Fine: a worker waits on its channel by design, and a closed channel is no failure of a peer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
kanal = "0.1"
reqwest = "0.13"
tokio = "1"

//- src/lib.rs
pub async fn first_even(receiver: kanal::AsyncReceiver<u32>) -> u32 {
    loop {
        match receiver.recv().await {
            Ok(number) if number % 2 == 0 => return number,
            _ => continue,
        }
    }
}
