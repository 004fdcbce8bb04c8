//! Fault: the provider's associated limit is longer than the checkout's.
use std::time::Duration;

trait Provider {
    const LIMIT: Duration = Duration::from_secs(2);
    fn url(&self) -> &str;
}

struct Bank(String);

impl Provider for Bank {
    const LIMIT: Duration = Duration::from_secs(45);
    fn url(&self) -> &str {
        &self.0
    }
}

async fn charge<P: Provider>(http: &reqwest::Client, provider: &P) -> reqwest::Result<u16> {
    let request = http.post(provider.url()).timeout(P::LIMIT); //~ timeout-inversion
    Ok(request.send().await?.status().as_u16())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let bank = Bank(std::env::var("BANK")?);
    tokio::time::timeout(Duration::from_secs(10), charge(&reqwest::Client::new(), &bank)).await??;
    Ok(())
}
