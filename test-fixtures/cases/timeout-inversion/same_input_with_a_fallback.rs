//! Fault: both limits are one value, an input with a fallback.
use std::time::Duration;
async fn open(limit: Duration) {
    let endpoint = tonic::transport::Endpoint::from_static("http://localhost:1")
        .connect_timeout(limit); //~ timeout-inversion
    let _ = tokio::time::timeout(limit, endpoint.connect()).await;
}
pub async fn new() {
    open(match std::env::var("T") { Ok(v) => Duration::from_secs(v.parse().unwrap()), Err(_) => Duration::from_secs(5) }).await
}
