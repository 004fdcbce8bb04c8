//! Fault: the generic field is filled with a transport whose client has no timeout.

use reqwest::Client;

trait Transport {
    async fn deliver(&self, line: String) -> anyhow::Result<()>;
}

struct Webhook(Client, String);

impl Transport for Webhook {
    async fn deliver(&self, line: String) -> anyhow::Result<()> {
        self.0.post(&self.1).body(line).send().await?.error_for_status()?; //~ missing-deadline
        Ok(())
    }
}

struct Pager<T> {
    transport: T,
}

impl<T: Transport> Pager<T> {
    async fn page(&self, who: &str) -> anyhow::Result<()> {
        self.transport.deliver(format!("wake {who}")).await
    }
}

pub async fn wake(url: String, who: &str) -> anyhow::Result<()> {
    let pager = Pager { transport: Webhook(Client::new(), url) };
    pager.page(who).await
}
