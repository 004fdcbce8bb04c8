//! Fine: polling goes on only while the reply says that the grant is pending.
use std::time::Duration;
#[derive(serde::Deserialize)]
struct Reply { token: Option<String>, error: Option<String> }
async fn poll(client: &reqwest::Client) -> anyhow::Result<String> {
    loop {
        tokio::time::sleep(Duration::from_secs(5)).await;
        let response = client.post("http://example.invalid").send().await?;
        let reply: Reply = response.json().await?;
        if let Some(token) = reply.token { return Ok(token); }
        match reply.error.as_deref() {
            Some("authorization_pending") => continue,
            Some("slow_down") => { tokio::time::sleep(Duration::from_secs(5)).await; continue; }
            Some("expired_token") => anyhow::bail!("expired"),
            Some(other) => anyhow::bail!("failed: {other}"),
            None => anyhow::bail!("odd reply"),
        }
    }
}
#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let client = reqwest::Client::builder().timeout(Duration::from_secs(5)).build()?;
    poll(&client).await?;
    Ok(())
}
