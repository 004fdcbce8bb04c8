//! Fault: one comment gives no reason, and another outlived its finding. The third is sound.

use std::time::Duration;

#[tokio::main]
async fn main() {
    let client = reqwest::Client::new();
    // deadline: allow(missing-deadline) //~ invalid-suppression
    let _ = client.get("http://localhost/health").send().await;

    // deadline: allow(missing-deadline) the export takes as long as it takes //~ invalid-suppression
    let _ = client.get("http://localhost/export").timeout(Duration::from_secs(600)).send().await;

    // deadline: allow(missing-deadline) a long poll, ended by the server
    let _ = client.get("http://localhost/changes").send().await;
}
