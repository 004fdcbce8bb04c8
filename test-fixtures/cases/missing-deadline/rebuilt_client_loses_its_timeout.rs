//! Fault: the first client has a timeout, but the one that replaces it behind the mutex does not.

use std::sync::Arc;
use std::sync::Mutex;
use std::time::Duration;

use reqwest::Client;

pub struct Uplink {
    http: Arc<Mutex<Client>>,
}

impl Uplink {
    pub fn new() -> reqwest::Result<Self> {
        let http = Client::builder().timeout(Duration::from_secs(5)).build()?;
        Ok(Self { http: Arc::new(Mutex::new(http)) })
    }

    pub fn use_proxy(&self, proxy: reqwest::Proxy) -> reqwest::Result<()> {
        *self.http.lock().unwrap() = Client::builder().proxy(proxy).build()?;
        Ok(())
    }

    pub async fn ping(&self, url: &str) -> bool {
        let http = self.http.lock().unwrap().clone();
        http.head(url).send().await.is_ok() //~ missing-deadline
    }
}
