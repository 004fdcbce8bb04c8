//! Fault: `main` fills the static with a client that limits only connecting and idle pooling.

use std::sync::OnceLock;
use std::time::Duration;

use reqwest::Client;

static HTTP: OnceLock<Client> = OnceLock::new();

async fn headline(url: &str) -> reqwest::Result<String> {
    let http = HTTP.get().expect("set at start-up");
    let response = http.get(url).send().await?; //~ missing-deadline
    response.text().await
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let http = Client::builder()
        .connect_timeout(Duration::from_secs(2))
        .tcp_keepalive(Duration::from_secs(15))
        .pool_idle_timeout(Duration::from_secs(30))
        .build()?;
    HTTP.set(http).ok();
    println!("{}", headline(&std::env::var("FEED_URL")?).await?);
    Ok(())
}
