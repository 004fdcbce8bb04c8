//! A client keeps its timeout when a crate that is not described adds something to it.

use std::time::Duration;

use request_signing::SignExt;

pub struct Api {
    http: reqwest::Client,
}

impl Api {
    pub fn new() -> reqwest::Result<Self> {
        let http = reqwest::Client::builder().timeout(Duration::from_secs(30)).build()?; //~ timeout-inversion
        Ok(Self { http: http.with_signatures() })
    }

    pub async fn is_up(&self) -> bool {
        tokio::time::timeout(Duration::from_secs(5), self.http.get("http://api").send()).await.is_ok()
    }
}
