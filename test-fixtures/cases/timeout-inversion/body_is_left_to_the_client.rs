//! The 2 s ends with the headers, and the client's 15 s is what limits the body.

use std::time::Duration;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let http = reqwest::Client::builder().timeout(Duration::from_secs(15)).build()?; //~ timeout-inversion note
    let response = tokio::time::timeout(Duration::from_secs(2), http.get("http://127.0.0.1:7000").send()).await??;
    println!("{}", response.text().await?);
    Ok(())
}
