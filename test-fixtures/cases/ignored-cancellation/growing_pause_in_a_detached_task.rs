//! Nothing waits for these tasks, so only the pause that grows past a minute is a fault.
use std::time::Duration;
use tokio::sync::watch::Receiver;

fn follow(stop: Receiver<bool>) {
    let other = stop.clone();
    tokio::spawn(async move {
        let mut pause = Duration::from_secs(1);
        while !*stop.borrow() {
            tokio::time::sleep(pause).await; //~ ignored-cancellation note
            pause = (pause * 2).min(Duration::from_secs(60));
        }
    });
    tokio::spawn(async move {
        let mut pause = Duration::from_secs(1);
        while !*other.borrow() {
            tokio::time::sleep(pause).await; //~ ignored-cancellation warning
            pause = (pause * 2).min(Duration::from_secs(600));
        }
    });
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let (_stop, stopped) = tokio::sync::watch::channel(false);
    follow(stopped);
    Ok(axum::serve(tokio::net::TcpListener::bind("0.0.0.0:80").await?, axum::Router::new()).await?)
}
