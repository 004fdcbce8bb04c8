//! A listener on 127.0.0.1 that serves one trial and sees what the probe leaves open.

use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use crate::protocols::{self, Protocol, Stall};
use crate::servers::Servers;

/// How long work may take to stop once its caller has given up.
const GRACE: Duration = Duration::from_secs(3);

pub struct Peer {
    /// In the form that the protocol's clients take.
    pub address: String,
    state: Arc<State>,
    _listener: AbortOnDropHandle<()>,
}

struct State {
    protocol: Protocol,
    stall: Option<Stall>,
    servers: Arc<Servers>,
    reached: AtomicBool,
    connections: TaskTracker,
    given_up: CancellationToken,
    /// The ports by which PostgreSQL knows this peer's connections.
    postgres_client_ports: Mutex<Vec<i32>>,
}

impl Peer {
    /// With no stall, the peer is healthy.
    pub async fn start(protocol: Protocol, stall: Option<Stall>, servers: &Arc<Servers>) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let address = protocol.address(listener.local_addr()?, stall);
        let state = Arc::new(State {
            protocol,
            stall,
            servers: Arc::clone(servers),
            reached: AtomicBool::new(false),
            connections: TaskTracker::new(),
            given_up: CancellationToken::new(),
            postgres_client_ports: Mutex::default(),
        });
        let listener = AbortOnDropHandle::new(tokio::spawn(accept(listener, Arc::clone(&state))));
        Ok(Self { address, state, _listener: listener })
    }

    pub fn was_reached(&self) -> bool {
        self.state.reached.load(Ordering::Relaxed)
    }

    /// Whether, a moment from now, a connection is still open or PostgreSQL still runs one's statement.
    pub async fn work_goes_on(&self) -> Result<bool> {
        self.state.given_up.cancel();
        tokio::time::sleep(GRACE).await;
        let ports = self.state.postgres_client_ports.lock().unwrap().clone();
        Ok(!self.state.connections.is_empty() || self.state.servers.runs_statement_for(&ports).await?)
    }
}

async fn accept(listener: TcpListener, state: Arc<State>) {
    loop {
        let (client, _) = listener.accept().await.expect("accepting on loopback");
        state.reached.store(true, Ordering::Relaxed);
        // An error is the client going away, which ends the connection like any close.
        state.connections.spawn(serve(client, Arc::clone(&state)));
    }
}

async fn serve(client: TcpStream, state: Arc<State>) -> Result<()> {
    let stall = state.stall;
    if stall == Some(Stall::Silent) {
        // Reading any sooner would let a large write through.
        state.given_up.cancelled().await;
        return protocols::ignore_until_closed(client).await;
    }
    match state.protocol {
        Protocol::Lines => protocols::lines(client).await,
        Protocol::Http => protocols::http(client, stall).await,
        Protocol::Grpc => protocols::grpc(client, stall).await,
        Protocol::WebSocket => protocols::websocket(client, stall).await,
        Protocol::Redis => {
            protocols::proxy(client, TcpStream::connect(state.servers.redis).await?, stall).await
        }
        Protocol::Postgres => {
            let server = TcpStream::connect(state.servers.postgres).await?;
            state.postgres_client_ports.lock().unwrap().push(server.local_addr()?.port().into());
            protocols::proxy(client, server, stall).await
        }
    }
}
