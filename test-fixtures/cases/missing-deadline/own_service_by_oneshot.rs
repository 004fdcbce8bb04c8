//! Fault: `oneshot` calls the workspace's own service.
use std::{future::Future, pin::Pin, task::{Context, Poll}};
use tower::{Service, ServiceExt};
struct Http { client: reqwest::Client }
impl Service<String> for Http {
    type Response = reqwest::Response;
    type Error = reqwest::Error;
    type Future = Pin<Box<dyn Future<Output = Result<reqwest::Response, reqwest::Error>> + Send>>;
    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Self::Error>> { Poll::Ready(Ok(())) }
    fn call(&mut self, url: String) -> Self::Future {
        let client = self.client.clone();
        Box::pin(async move { client.get(url).send().await }) //~ missing-deadline
    }
}
#[tokio::main]
async fn main() {
    let mut s = Http { client: reqwest::Client::new() };
    let _ = s.oneshot(String::new()).await;
}
