//! Fault: a plain function returns hyper's named future.
use hyper_util::client::legacy::{Client, ResponseFuture, connect::HttpConnector};
use hyper_util::rt::TokioExecutor;
type Http = Client<HttpConnector, String>;
pub struct Api {
    http: Http,
}
impl Api {
    fn client(&self) -> &Http {
        &self.http
    }
    fn start(&self, req: hyper::Request<String>) -> ResponseFuture {
        self.client().request(req) //~ missing-deadline
    }
}
impl Api {
    pub fn new() -> Api {
        Api { http: Client::builder(TokioExecutor::new()).build(HttpConnector::new()) }
    }
    pub async fn run(&self) {
        let _ = self.start(hyper::Request::new(String::new())).await;
    }
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
tokio = { version = "1", features = ["full"] }
hyper = "1"
hyper-util = { version = "0.1", features = ["full"] }
