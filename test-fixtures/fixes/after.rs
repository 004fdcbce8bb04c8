use std::time::Duration;

use tokio::process::Command;
use tokio::time::timeout;

const LIMIT: Duration = Duration::from_secs(30);

async fn on_one_line() {
    let _ = timeout(LIMIT, Command::new("größe").kill_on_drop(true).arg("-v").output()).await;
}

async fn in_a_chain() {
    let output = Command::new("git") // from the PATH
        .kill_on_drop(true)
        .arg("fetch")
        .output();
    let _ = timeout(LIMIT, output).await;
}

async fn in_a_variable() {
    let mut command = Command::new("git"); // from the PATH
    command.kill_on_drop(true);
    command.arg("push");
    let _ = timeout(LIMIT, command.status()).await;
}

async fn with_a_plain_client() {
    let client = reqwest::Client::builder().timeout(std::time::Duration::from_secs(10)).build().expect("the HTTP client builds");
    let _ = client.get("http://localhost/a").send().await;
}

async fn with_a_built_client() -> reqwest::Result<()> {
    let client = reqwest::Client::builder()
        .timeout(std::time::Duration::from_secs(10))
        // Names us in the peer's log.
        .user_agent("shop")
        .build()?;
    client.get("http://localhost/b").send().await?;
    Ok(())
}

fn main() {
    tokio::spawn(on_one_line());
    tokio::spawn(in_a_chain());
    tokio::spawn(in_a_variable());
    tokio::spawn(with_a_plain_client());
    tokio::spawn(with_a_built_client());
}
