//! Fault: a process that fails is started again for ever.
pub async fn start_tunnel() {
    loop { //~ unbounded-retry
        let status = tokio::process::Command::new("tunnel").status().await.unwrap();
        if status.success() {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    }
}
