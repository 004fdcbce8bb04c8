//! Fault: the client in the server's state has no timeout.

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
#[derive(Clone)]
struct State {
    http: reqwest::Client,
}

async fn push(request: tide::Request<State>) -> tide::Result<String> {
    request.state().http.post("http://localhost/push").send().await?; //~ missing-deadline
    Ok(String::new())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut app = tide::with_state(State { http: reqwest::Client::builder().build()? });
    app.at("/push").post(push);
    Ok(app.listen("127.0.0.1:8080").await?)
}
