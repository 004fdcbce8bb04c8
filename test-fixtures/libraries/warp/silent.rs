//! Fine: the client in the server's state has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
tokio = { version = "1", features = ["full"] }
warp = "0.4"

//- src/main.rs
use std::time::Duration;

use warp::Filter;

const LIMIT: Duration = Duration::from_secs(5);

fn with_http(http: reqwest::Client) -> impl Filter<Extract = (reqwest::Client,), Error = std::convert::Infallible> + Clone {
    warp::any().map(move || http.clone())
}

async fn push(http: reqwest::Client) -> String {
    http.post("http://localhost/push").send().await.is_ok().to_string()
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let http = reqwest::Client::builder().timeout(LIMIT).build()?;
    let routes = warp::path!("push").and(warp::post()).and(with_http(http)).then(push);
    warp::serve(routes).run(([127, 0, 0, 1], 8080)).await;
    Ok(())
}
