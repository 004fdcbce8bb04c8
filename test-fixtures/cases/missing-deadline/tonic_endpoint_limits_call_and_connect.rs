//! Fine: the endpoint limits both connecting and each call.

use std::time::Duration;

use tokio::time::timeout;
use tonic::client::Grpc;
use tonic::codec::Codec;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::{Channel, Endpoint};

pub struct Tariffs {
    inner: Grpc<Channel>,
}

impl Tariffs {
    pub async fn connect(address: String) -> anyhow::Result<Self> {
        let endpoint = Endpoint::from_shared(address)?
            .connect_timeout(Duration::from_secs(1))
            .timeout(Duration::from_secs(3));
        Ok(Self { inner: Grpc::new(endpoint.connect().await?) })
    }

    pub async fn quote(
        &mut self,
        zone: String,
        codec: impl Codec<Encode = String, Decode = u64>,
    ) -> anyhow::Result<u64> {
        timeout(Duration::from_secs(2), self.inner.ready()).await??;
        let path = PathAndQuery::from_static("/tariffs.Tariffs/Quote");
        Ok(self.inner.unary(tonic::Request::new(zone), path, codec).await?.into_inner())
    }
}
