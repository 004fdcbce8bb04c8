//! Fine: a crate that is not described may have given the client a timeout.

use house_defaults::ClientExt;

pub struct Api {
    http: reqwest::Client,
}

impl Api {
    pub fn new() -> Self {
        Self { http: reqwest::Client::new().with_house_defaults() }
    }

    pub async fn is_up(&self) -> bool {
        self.http.get("http://api").send().await.is_ok()
    }
}
