//! Fine: the WebSocket keeps the limits of the socket that it is given.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tungstenite = "0.30"

//- src/lib.rs
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use tungstenite::Message;

const LIMIT: Duration = Duration::from_secs(5);

pub fn greeting(address: &SocketAddr) -> anyhow::Result<Message> {
    let stream = TcpStream::connect_timeout(address, LIMIT)?;
    stream.set_read_timeout(Some(LIMIT))?;
    stream.set_write_timeout(Some(LIMIT))?;
    let (mut socket, _) = tungstenite::client("ws://feed/prices", stream)?;
    socket.send(Message::text("hello"))?;
    Ok(socket.read()?)
}
