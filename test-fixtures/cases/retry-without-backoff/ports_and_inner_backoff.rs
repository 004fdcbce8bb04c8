//! Fine: each round tries another port, and a retry helper inside the loop does the pausing.

use backon::{ExponentialBuilder, Retryable};

const PORTS: [u16; 3] = [3000, 8000, 8080];

pub async fn open_port() -> Option<u16> {
    for port in PORTS {
        if tokio::net::TcpStream::connect(("127.0.0.1", port)).await.is_ok() {
            return Some(port);
        }
    }
    None
}

pub async fn twice_over(http: &reqwest::Client, url: &str) -> bool {
    for _ in 0..3 {
        if (|| http.get(url).send()).retry(ExponentialBuilder::default()).await.is_ok() {
            return true;
        }
    }
    false
}
