//! The one duration in a hand-written timeout layer is its handlers' budget.

use std::task::{Context, Poll};
use std::time::Duration;

use axum::{Router, routing::get};
use futures::future::BoxFuture;
use tower::{Layer, Service};

#[derive(Clone)]
struct Cutoff(Duration);

#[derive(Clone)]
struct CutoffService<S>(S, Duration);

impl<S> Layer<S> for Cutoff {
    type Service = CutoffService<S>;

    fn layer(&self, inner: S) -> Self::Service {
        CutoffService(inner, self.0)
    }
}

impl<S: Service<R, Future: Send + 'static>, R> Service<R> for CutoffService<S> {
    type Response = Option<S::Response>;
    type Error = S::Error;
    type Future = BoxFuture<'static, Result<Self::Response, S::Error>>;

    fn poll_ready(&mut self, context: &mut Context<'_>) -> Poll<Result<(), S::Error>> {
        self.0.poll_ready(context)
    }

    fn call(&mut self, request: R) -> Self::Future {
        let timed = tokio::time::timeout(self.1, self.0.call(request));
        Box::pin(async move { timed.await.ok().transpose() })
    }
}

async fn stock() {
    let _ = tokio::time::timeout(Duration::from_secs(9), reqwest::get("http://stock")).await; //~ timeout-inversion
}

pub fn routes() -> Router {
    Router::new().route("/stock", get(stock)).layer(Cutoff(Duration::from_secs(5)))
}
