use std::time::Duration;

use anyhow::Result;
use shop::OrderRequest;
use shop::orders_client::OrdersClient;
use tonic::Request;
use tonic::transport::{Channel, Endpoint};

pub mod shop {
    tonic::include_proto!("shop.Orders");

    #[derive(Clone, PartialEq, prost::Message)]
    pub struct OrderRequest {
        #[prost(uint64, tag = "1")]
        pub id: u64,
    }

    #[derive(Clone, PartialEq, prost::Message)]
    pub struct Order {
        #[prost(uint64, tag = "1")]
        pub cents: u64,
    }
}

const LIMIT: Duration = Duration::from_secs(2);

pub async fn tonic_default(url: &str) -> Result<u64> {
    let mut client = OrdersClient::connect(url.to_owned()).await?;
    Ok(client.get_order(OrderRequest { id: 7 }).await?.into_inner().cents)
}

pub async fn tonic_connect_timeout(url: &str) -> Result<u64> {
    let channel = Endpoint::from_shared(url.to_owned())?.connect_timeout(LIMIT).connect().await?;
    let reply = OrdersClient::new(channel).get_order(OrderRequest { id: 7 }).await?;
    Ok(reply.get_ref().cents)
}

pub async fn tonic_endpoint_timeout(url: &str) -> Result<u64> {
    let channel =
        Channel::from_shared(url.to_owned())?.connect_timeout(LIMIT).timeout(LIMIT).connect().await?;
    let mut client = OrdersClient::new(channel);
    Ok(client.get_order(Request::new(OrderRequest { id: 7 })).await?.into_inner().cents)
}

pub async fn tonic_request_timeout(url: &str) -> Result<u64> {
    let channel = Endpoint::from_shared(url.to_owned())?.connect_timeout(LIMIT).connect_lazy();
    let mut request = Request::new(OrderRequest { id: 7 });
    request.set_timeout(LIMIT);
    Ok(OrdersClient::new(channel).get_order(request).await?.into_inner().cents)
}

pub async fn tonic_timed_call(url: &str) -> Result<u64> {
    let mut client = OrdersClient::new(Endpoint::from_shared(url.to_owned())?.connect_lazy());
    let reply = tokio::time::timeout(LIMIT, client.get_order(OrderRequest { id: 7 })).await??;
    Ok(reply.into_inner().cents)
}
