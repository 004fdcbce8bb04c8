//! Fault: a caller may supply a client, but `new` makes one that has no timeout.

use reqwest::Client;

pub struct Geocoder {
    http: Client,
}

impl Geocoder {
    pub fn new() -> Self {
        Self::with_client(Client::new())
    }

    pub fn with_client(http: Client) -> Self {
        Self { http }
    }

    pub async fn locate(&self, url: &str) -> reqwest::Result<(f64, f64)> {
        let request = self.http.get(url).build()?;
        let response = self.http.execute(request).await?; //~ missing-deadline
        response.json().await
    }
}
