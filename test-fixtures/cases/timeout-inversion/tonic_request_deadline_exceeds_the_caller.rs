//! Fault: the RPC tells the server it has 15 s, and its caller leaves after 3 s.

use std::time::Duration;

use tokio::time::timeout;
use tonic::client::Grpc;
use tonic::codec::Codec;
use tonic::codegen::http::uri::PathAndQuery;
use tonic::transport::{Channel, Endpoint};

async fn call(
    channel: Channel,
    zone: String,
    codec: impl Codec<Encode = String, Decode = u64>,
) -> anyhow::Result<u64> {
    let mut grpc = Grpc::new(channel);
    grpc.ready().await?;
    let mut request = tonic::Request::new(zone);
    request.set_timeout(Duration::from_secs(15)); //~ timeout-inversion
    let path = PathAndQuery::from_static("/tariffs.Tariffs/Quote");
    Ok(grpc.unary(request, path, codec).await?.into_inner())
}

pub async fn quote(
    address: String,
    zone: String,
    codec: impl Codec<Encode = String, Decode = u64>,
) -> anyhow::Result<u64> {
    let channel = Endpoint::from_shared(address)?.connect_lazy();
    timeout(Duration::from_secs(3), call(channel, zone, codec)).await?
}
