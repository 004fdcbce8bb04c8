//! The bare client is reported where it is used, and never inside the generated file.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
tonic = "0.14.11"
tonic-prost = "0.14"

//- src/ledger.rs
pub mod ledger_client {
    use tonic::codegen::*;

    #[derive(Debug, Clone)]
    pub struct LedgerClient<T> {
        inner: tonic::client::Grpc<T>,
    }

    impl LedgerClient<tonic::transport::Channel> {
        pub async fn connect<D>(dst: D) -> Result<Self, tonic::transport::Error>
        where
            D: TryInto<tonic::transport::Endpoint>,
            D::Error: Into<StdError>,
        {
            let conn = tonic::transport::Endpoint::new(dst)?.connect().await?;
            Ok(Self::new(conn))
        }
    }

    impl<T: tonic::client::GrpcService<tonic::body::Body>> LedgerClient<T> {
        pub fn new(inner: T) -> Self {
            Self { inner: tonic::client::Grpc::new(inner) }
        }

        pub async fn balance(&mut self, request: impl tonic::IntoRequest<u64>) -> Result<tonic::Response<i64>, tonic::Status> {
            self.inner.ready().await.map_err(|_| tonic::Status::unknown("Service was not ready"))?;
            let path = http::uri::PathAndQuery::from_static("/ledger.Ledger/Balance");
            self.inner.unary(request.into_request(), path, tonic_prost::ProstCodec::default()).await
        }
    }
}

//- src/lib.rs
pub mod ledger;

use std::time::Duration;

use ledger::ledger_client::LedgerClient;
use tonic::transport::Endpoint;

pub async fn bare(account: u64) -> anyhow::Result<i64> {
    let mut ledger = LedgerClient::connect("http://ledger:50051").await?; //~ missing-deadline
    Ok(ledger.balance(account).await?.into_inner()) //~ missing-deadline
}

pub async fn limited(account: u64) -> anyhow::Result<i64> {
    let endpoint = Endpoint::from_static("http://ledger:50051")
        .connect_timeout(Duration::from_secs(1))
        .timeout(Duration::from_secs(3));
    let mut ledger = LedgerClient::connect(endpoint).await?;
    Ok(ledger.balance(account).await?.into_inner())
}
