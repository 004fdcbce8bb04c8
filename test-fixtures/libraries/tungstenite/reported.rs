//! Fault: `connect` makes a socket with no limits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
tungstenite = "0.30"

//- src/lib.rs
pub fn greeting(url: &str) -> tungstenite::Result<tungstenite::Message> {
    let (mut socket, _) = tungstenite::connect(url)?; //~ missing-deadline
    socket.read() //~ missing-deadline
}
