//! Fine: the service's loop pauses in an inner loop of three sleeps.
use std::time::Duration;
#[tokio::main]
async fn main() {
    tokio::spawn(async {
        loop {
            let s = match tokio::time::timeout(Duration::from_secs(5), tokio::net::TcpStream::connect("localhost:1")).await {
                Ok(Ok(s)) => s,
                _ => {
                    for _ in 0..3 { tokio::time::sleep(Duration::from_secs(1)).await; }
                    continue;
                }
            };
            drop(s);
            tokio::time::sleep(Duration::from_secs(60)).await;
        }
    });
}
