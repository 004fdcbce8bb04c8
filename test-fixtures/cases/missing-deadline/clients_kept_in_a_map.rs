//! Fault: each tenant's client is made on demand without a timeout and read back out of the map.

use std::collections::HashMap;

use reqwest::Client;

#[derive(Default)]
pub struct Tenants {
    clients: HashMap<String, Client>,
}

impl Tenants {
    pub fn enrol(&mut self, tenant: &str) -> reqwest::Result<()> {
        let http = Client::builder().user_agent(tenant).build()?;
        self.clients.insert(tenant.to_owned(), http);
        Ok(())
    }

    pub async fn notify(&self, tenant: &str, url: &str) -> anyhow::Result<()> {
        let Some(http) = self.clients.get(tenant) else { anyhow::bail!("{tenant} is not enrolled") };
        http.post(url).send().await?.error_for_status()?; //~ missing-deadline
        Ok(())
    }
}
