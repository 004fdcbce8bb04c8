//! Fault: the client in the server's state has no timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
reqwest = "0.13"
salvo = "1"
tokio = { version = "1", features = ["full"] }

//- src/main.rs
use salvo::prelude::*;

#[derive(Clone)]
struct State {
    http: reqwest::Client,
}

#[handler]
async fn push(depot: &mut Depot) -> String {
    let state = depot.obtain::<State>().unwrap();
    state.http.post("http://localhost/push").send().await.is_ok().to_string() //~ missing-deadline
}

#[tokio::main]
async fn main() {
    let router = Router::new()
        .hoop(affix_state::inject(State { http: reqwest::Client::new() }))
        .push(Router::with_path("push").post(push));
    Server::new(TcpListener::new("127.0.0.1:8080").bind().await).serve(router).await;
}
