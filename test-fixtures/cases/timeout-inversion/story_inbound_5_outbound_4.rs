//! Fine: the tower stack allows a request 5 s, and the call it makes gets 80% of that.

use std::time::Duration;

use reqwest::Client;
use tower::{BoxError, ServiceBuilder, ServiceExt};

const INBOUND: Duration = Duration::from_secs(5);

async fn forward(url: String) -> reqwest::Result<String> {
    let request = Client::new().get(url).timeout(INBOUND.mul_f64(0.8));
    request.send().await?.text().await
}

pub async fn relay(url: String) -> Result<String, BoxError> {
    ServiceBuilder::new().timeout(INBOUND).service_fn(forward).oneshot(url).await
}
