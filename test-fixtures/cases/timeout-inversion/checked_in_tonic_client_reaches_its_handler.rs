//! The channel gives each RPC 3 s. One handler behind the checked-in client waits 8 s, and one fits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
reqwest = { version = "0.13.6", default-features = false }
tokio = { version = "1.55.1", features = ["full"] }
tonic = "0.14.11"
tonic-prost = "0.14"

//- src/depot.rs
pub mod depot_client {
    use tonic::codegen::*;

    #[derive(Debug, Clone)]
    pub struct DepotClient<T> {
        inner: tonic::client::Grpc<T>,
    }

    impl<T: tonic::client::GrpcService<tonic::body::Body>> DepotClient<T> {
        pub fn new(inner: T) -> Self {
            Self { inner: tonic::client::Grpc::new(inner) }
        }

        pub async fn reserve(&mut self, request: impl tonic::IntoRequest<u64>) -> Result<tonic::Response<bool>, tonic::Status> {
            let path = http::uri::PathAndQuery::from_static("/depot.Depot/Reserve");
            self.inner.unary(request.into_request(), path, tonic_prost::ProstCodec::default()).await
        }

        pub async fn exists(&mut self, request: impl tonic::IntoRequest<u64>) -> Result<tonic::Response<bool>, tonic::Status> {
            let path = http::uri::PathAndQuery::from_static("/depot.Depot/Exists");
            self.inner.unary(request.into_request(), path, tonic_prost::ProstCodec::default()).await
        }
    }
}

pub mod depot_server {
    #[tonic::async_trait]
    pub trait Depot: Send + Sync + 'static {
        async fn reserve(&self, request: tonic::Request<u64>) -> Result<tonic::Response<bool>, tonic::Status>;
        async fn exists(&self, request: tonic::Request<u64>) -> Result<tonic::Response<bool>, tonic::Status>;
    }
}

//- src/lib.rs
pub mod depot;

use std::time::Duration;

use depot::depot_client::DepotClient;
use depot::depot_server::Depot;
use tokio::time::timeout;
use tonic::transport::Endpoint;
use tonic::{Request, Response, Status};

pub struct Warehouse(pub reqwest::Client);

#[tonic::async_trait]
impl Depot for Warehouse {
    async fn reserve(&self, item: Request<u64>) -> Result<Response<bool>, Status> {
        let request = self.0.put(format!("http://shelves/holds/{}", item.get_ref())).send();
        let reply = timeout(Duration::from_secs(8), request).await; //~ timeout-inversion
        Ok(Response::new(matches!(reply, Ok(Ok(_)))))
    }

    async fn exists(&self, item: Request<u64>) -> Result<Response<bool>, Status> {
        let request = self.0.head(format!("http://shelves/items/{}", item.get_ref())).send();
        let reply = timeout(Duration::from_secs(2), request).await;
        Ok(Response::new(matches!(reply, Ok(Ok(_)))))
    }
}

pub async fn order(item: u64) -> anyhow::Result<bool> {
    let channel = Endpoint::from_static("http://depot:50051").timeout(Duration::from_secs(3)).connect_lazy();
    let mut depot = DepotClient::new(channel);
    Ok(depot.exists(item).await?.into_inner() && depot.reserve(item).await?.into_inner())
}
