//! Fault: both limits are one quotient of run-time values.
use std::time::Duration;
use tokio::{net::TcpStream, time::timeout};
async fn dial(host: &str, limit: Duration) {
    let _ = timeout(limit, TcpStream::connect(host)).await; //~ timeout-inversion
}
pub async fn dial_all(hosts: &[String], total: Duration) {
    let share = total / hosts.len() as u32;
    for host in hosts {
        let _ = timeout(share, dial(host, share)).await;
    }
}
