//! In a service, a detached task ends with the process. One that is joined holds the shutdown up.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::time::sleep;

static STOP: AtomicBool = AtomicBool::new(false);

async fn ping() {
    while !STOP.load(Ordering::Relaxed) {
        sleep(Duration::from_secs(20)).await; //~ ignored-cancellation note
    }
}

async fn renew() {
    while !STOP.load(Ordering::Relaxed) {
        sleep(Duration::from_secs(3600)).await; //~ ignored-cancellation warning
    }
}

async fn sweep() {
    while !STOP.load(Ordering::Relaxed) {
        sleep(Duration::from_secs(20)).await; //~ ignored-cancellation warning
    }
}

async fn follow() {
    while !STOP.load(Ordering::Relaxed) {
        if tokio::net::TcpStream::connect("127.0.0.1:7000").await.is_err() {
            sleep(Duration::from_secs(5)).await; //~ ignored-cancellation note
        }
    }
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    tokio::spawn(ping());
    tokio::spawn(renew());
    let (sweeper, follower) = (tokio::spawn(sweep()), tokio::spawn(follow()));
    tokio::signal::ctrl_c().await?;
    STOP.store(true, Ordering::Relaxed);
    sweeper.await?;
    Ok(follower.await?)
}
