//! A hand-written layer that times each call covers the handlers under it.

use std::task::{Context, Poll};
use std::time::Duration;

use axum::{Router, routing::get};
use futures::future::BoxFuture;
use tower::{Layer, Service, ServiceBuilder};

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
    let _ = reqwest::get("http://stock").await;
}

async fn prices() {
    let _ = reqwest::get("http://prices").await;
}

async fn reviews() {
    let _ = reqwest::get("http://reviews").await; //~ missing-deadline
}

pub fn routes() -> Router {
    let stack = ServiceBuilder::new().layer(Cutoff(Duration::from_secs(5)));
    Router::new()
        .route("/stock", get(stock))
        .layer(Cutoff(Duration::from_secs(5)))
        .merge(Router::new().route("/prices", get(prices)).layer(stack))
        .route("/reviews", get(reviews))
}
