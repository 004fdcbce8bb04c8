//! A detached task that was not given the token delays nobody. One that is awaited, or was given it, does.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

pub struct Server {
    pub name: String,
    pub stop: CancellationToken,
}

async fn remind(server: Arc<Server>) {
    sleep(Duration::from_secs(30)).await; //~ ignored-cancellation note
    println!("{} is still up", server.name);
}

async fn settle(server: Arc<Server>) {
    sleep(Duration::from_secs(30)).await; //~ ignored-cancellation warning
    println!("{} has settled", server.name);
}

async fn expire(_stop: CancellationToken) {
    sleep(Duration::from_secs(30)).await; //~ ignored-cancellation warning
    println!("expired");
}

pub async fn start(server: Arc<Server>) {
    tokio::spawn(remind(server.clone()));
    tokio::spawn(expire(server.stop.clone()));
    let _ = tokio::spawn(settle(server)).await;
}
