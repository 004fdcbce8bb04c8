//! Fault: both limits are one run-time value, read through a getter.
use std::time::Duration;
struct Options { timeout: Duration }
impl Options { fn timeout(&self) -> Duration { self.timeout } }
async fn open(opts: Options) {
    let endpoint = tonic::transport::Endpoint::from_static("http://localhost:1")
        .connect_timeout(opts.timeout()); //~ timeout-inversion
    let _ = tokio::time::timeout(opts.timeout(), endpoint.connect()).await;
}
pub async fn new() {
    open(Options { timeout: Duration::from_secs(std::env::var("T").unwrap().parse().unwrap()) }).await
}
