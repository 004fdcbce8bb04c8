use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use tokio::time::timeout;
use tokio_tungstenite::connect_async;
use tungstenite::Message;

const LIMIT: Duration = Duration::from_secs(2);

pub fn tungstenite_default(address: &str) -> Result<Message> {
    let (mut socket, _) = tungstenite::connect(format!("ws://{address}/feed"))?;
    socket.send(Message::text("hello"))?;
    Ok(socket.read()?)
}

pub fn tungstenite_over_a_limited_stream(address: &str) -> Result<Message> {
    let stream = TcpStream::connect_timeout(&address.parse()?, LIMIT)?;
    stream.set_read_timeout(Some(LIMIT))?;
    stream.set_write_timeout(Some(LIMIT))?;
    let (mut socket, _) = tungstenite::client(format!("ws://{address}/feed"), stream)
        .map_err(|error| anyhow::anyhow!("handshake failed: {error}"))?;
    socket.send(Message::text("hello"))?;
    Ok(socket.read()?)
}

pub async fn tokio_tungstenite_handshake(address: &str) -> Result<u16> {
    let (_socket, response) = connect_async(format!("ws://{address}/feed")).await?;
    Ok(response.status().as_u16())
}

pub async fn tokio_tungstenite_timed_handshake_then_read(address: &str) -> Result<Message> {
    let (mut socket, _) = timeout(LIMIT, connect_async(format!("ws://{address}/feed"))).await??;
    timeout(LIMIT, socket.send(Message::text("hello"))).await??;
    Ok(socket.next().await.context("closed before the greeting")??)
}

pub async fn tokio_tungstenite_timed_exchange(address: &str) -> Result<Message> {
    timeout(LIMIT, greet(format!("ws://{address}/feed"))).await?
}

async fn greet(url: String) -> Result<Message> {
    let (socket, _) = connect_async(url).await?;
    let (mut outgoing, mut incoming) = socket.split();
    outgoing.send(Message::text("hello")).await?;
    Ok(incoming.next().await.context("closed before the greeting")??)
}
