//! On one path the outer limit is raised by `max` to an amount that is not known.

use std::time::Duration;
#[derive(serde::Deserialize)]
struct Config { #[serde(default = "sixty")] seconds: u64, #[serde(default = "yes")] widen: bool }
fn sixty() -> u64 { 60 }
fn yes() -> bool { true }
impl Config {
    fn outer(&self) -> Duration {
        if !self.widen {
            return Duration::from_secs(self.seconds);
        }
        Duration::from_secs(self.seconds.max(other::longest_job()))
    }
}
async fn map() {
    let _ = tokio::time::timeout(Duration::from_secs(120), reqwest::get("http://127.0.0.1:1")).await;
}
#[tokio::main]
async fn main() {
    let config: Config = other::load();
    let app = axum::Router::new()
        .route("/map", axum::routing::get(map))
        .layer(tower_http::timeout::TimeoutLayer::new(config.outer()));
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    axum::serve(listener, app).await.unwrap();
}
