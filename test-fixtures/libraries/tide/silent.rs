//! Fine: the client in the server's state has a timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
tide = "0.16"
tokio = { version = "1", features = ["full"] }

//- src/main.rs
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
struct State {
    http: reqwest::Client,
}

async fn push(request: tide::Request<State>) -> tide::Result<String> {
    request.state().http.post("http://localhost/push").send().await?;
    Ok(String::new())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut app = tide::with_state(State { http: reqwest::Client::builder().timeout(LIMIT).build()? });
    app.at("/push").post(push);
    Ok(app.listen("127.0.0.1:8080").await?)
}
