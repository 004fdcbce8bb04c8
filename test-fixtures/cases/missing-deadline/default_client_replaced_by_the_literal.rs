//! Fine: the client that `..Default::default()` makes is never used.
use std::time::Duration;
pub struct Api { http: reqwest::Client, name: String }
impl Default for Api { fn default() -> Self { Api { http: reqwest::Client::default(), name: String::new() } } }
impl Api {
    fn new() -> Self { Api { http: reqwest::Client::builder().timeout(Duration::from_secs(3)).build().unwrap(), ..Default::default() } }
    async fn ask(&self) { let _ = self.http.get("x").send().await; }
}
static API: std::sync::OnceLock<Vec<Api>> = std::sync::OnceLock::new();
async fn h(axum::extract::State(a): axum::extract::State<std::sync::Arc<Api>>) { a.ask().await }
#[tokio::main]
async fn main() { let r = axum::Router::new().route("/", axum::routing::get(h)).with_state(std::sync::Arc::new(Api::new())); axum::serve(l, r).await; }
