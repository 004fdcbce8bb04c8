use std::time::Duration;

use anyhow::Result;
use http_body_util::{BodyExt, Empty};
use hyper::body::Bytes;
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use tokio::time::timeout;

pub async fn hyper_connect_timeout(url: &str) -> Result<u16> {
    let mut connector = HttpConnector::new();
    connector.set_connect_timeout(Some(Duration::from_secs(2)));
    let client: Client<_, Empty<Bytes>> = Client::builder(TokioExecutor::new()).build(connector);
    Ok(client.get(url.parse()?).await?.status().as_u16())
}

pub async fn hyper_timed_request_then_body(url: &str) -> Result<Bytes> {
    let client = Client::builder(TokioExecutor::new()).build_http();
    let request = hyper::Request::get(url).body(Empty::<Bytes>::new())?;
    let response = timeout(Duration::from_secs(2), client.request(request)).await??;
    Ok(response.into_body().collect().await?.to_bytes())
}

pub async fn hyper_timed_exchange(url: &str) -> Result<Bytes> {
    let client = Client::builder(TokioExecutor::new()).build_http::<Empty<Bytes>>();
    let exchange = async {
        let response = client.get(url.parse()?).await?;
        anyhow::Ok(response.into_body().collect().await?.to_bytes())
    };
    timeout(Duration::from_secs(2), exchange).await?
}
