//! The peer's side of each protocol, up to where it stalls. Each function returns when its client has closed.

use std::net::SocketAddr;

use anyhow::Result;
use futures_util::{SinkExt, StreamExt};
use http::{HeaderMap, Response};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::servers::{FREE_DATABASE, LOCKED_DATABASE, TABLE, USER};

#[derive(Clone, Copy)]
pub enum Protocol {
    Lines,
    Http,
    Grpc,
    WebSocket,
    Postgres,
    Redis,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stall {
    /// Accepts the connection, and neither reads nor writes.
    Silent,
    /// Completes the HTTP/2 or WebSocket handshake, and answers nothing.
    AfterHandshake,
    /// Sends the response's headers, and no body.
    AfterHeaders,
    /// Relays the login to the real server, and nothing from the first query on.
    DeadLink,
    /// Relays everything, but another session has locked the table.
    LockedTable,
}

impl Protocol {
    pub fn stalls(self) -> &'static [Stall] {
        match self {
            Self::Lines => &[Stall::Silent],
            Self::Http => &[Stall::Silent, Stall::AfterHeaders],
            Self::Grpc => &[Stall::Silent, Stall::AfterHandshake, Stall::AfterHeaders],
            Self::WebSocket => &[Stall::Silent, Stall::AfterHandshake],
            Self::Postgres => &[Stall::Silent, Stall::DeadLink, Stall::LockedTable],
            Self::Redis => &[Stall::Silent, Stall::DeadLink],
        }
    }

    pub fn address(self, socket: SocketAddr, stall: Option<Stall>) -> String {
        let database = if stall == Some(Stall::LockedTable) { LOCKED_DATABASE } else { FREE_DATABASE };
        match self {
            Self::Lines | Self::WebSocket => socket.to_string(),
            Self::Http | Self::Grpc => format!("http://{socket}/"),
            Self::Postgres => format!("postgres://{USER}@{socket}/{database}"),
            Self::Redis => format!("redis://{socket}"),
        }
    }
}

impl Stall {
    pub fn name(self) -> &'static str {
        match self {
            Self::Silent => "silent",
            Self::AfterHandshake => "after-handshake",
            Self::AfterHeaders => "after-headers",
            Self::DeadLink => "dead-link",
            Self::LockedTable => "locked-table",
        }
    }
}

pub async fn ignore_until_closed(mut client: impl AsyncRead + Unpin) -> Result<()> {
    tokio::io::copy(&mut client, &mut tokio::io::sink()).await?;
    Ok(())
}

pub async fn lines(client: TcpStream) -> Result<()> {
    let mut client = BufReader::new(client);
    client.read_line(&mut String::new()).await?;
    client.write_all(b"OK\n").await?;
    ignore_until_closed(client).await
}

pub async fn http(mut client: TcpStream, stall: Option<Stall>) -> Result<()> {
    let mut request = BufReader::new(&mut client).lines();
    while request.next_line().await?.is_some_and(|line| !line.is_empty()) {}
    client.write_all(b"HTTP/1.1 200 OK\r\nconnection: close\r\ncontent-length: 2\r\n\r\n").await?;
    if stall.is_none() {
        client.write_all(b"ok").await?;
    }
    ignore_until_closed(client).await
}

pub async fn grpc(client: TcpStream, stall: Option<Stall>) -> Result<()> {
    const EMPTY_MESSAGE: &[u8] = &[0; 5];
    let mut connection = h2::server::handshake(client).await?;
    // Dropping a call would reset its stream.
    let mut calls = Vec::new();
    while let Some(call) = connection.accept().await {
        let (request, mut responder) = call?;
        if stall != Some(Stall::AfterHandshake) {
            let headers = Response::builder().header("content-type", "application/grpc").body(())?;
            let mut body = responder.send_response(headers, false)?;
            if stall.is_none() {
                body.send_data(EMPTY_MESSAGE.into(), false)?;
                body.send_trailers(HeaderMap::from_iter([("grpc-status".parse()?, 0.into())]))?;
            }
        }
        calls.push((request, responder));
    }
    Ok(())
}

pub async fn websocket(client: TcpStream, stall: Option<Stall>) -> Result<()> {
    let mut socket = tokio_tungstenite::accept_async(client).await?;
    while let Some(message) = socket.next().await {
        let message = message?;
        if stall.is_none() {
            socket.send(message).await?;
        }
    }
    Ok(())
}

/// A dead link dies when the client first names the table, which is also the Redis key and channel.
pub async fn proxy(mut client: TcpStream, mut server: TcpStream, stall: Option<Stall>) -> Result<()> {
    let mut sent = Vec::new();
    let mut replies = Vec::new();
    loop {
        let relayed = sent.len();
        tokio::select! {
            size = client.read_buf(&mut sent) => {
                if size? == 0 {
                    return Ok(());
                }
                if stall == Some(Stall::DeadLink) && String::from_utf8_lossy(&sent).contains(TABLE) {
                    return ignore_until_closed(client).await;
                }
                server.write_all(&sent[relayed..]).await?;
            }
            size = server.read_buf(&mut replies) => {
                if size? == 0 {
                    return Ok(());
                }
                client.write_all(&std::mem::take(&mut replies)).await?;
            }
        }
    }
}
