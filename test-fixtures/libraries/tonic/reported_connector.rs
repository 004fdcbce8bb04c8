//! Fault: a connector's limit does not cover the calls on its channel.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
hyper-util = "0.1"
protos = "1"
tonic = "0.14"

//- src/lib.rs
use hyper_util::client::legacy::connect::HttpConnector;
use protos::greeter_client::GreeterClient;
use tonic::transport::Endpoint;

pub async fn greet(connector: HttpConnector) -> anyhow::Result<()> {
    let channel = Endpoint::from_static("http://localhost:50051").connect_with_connector(connector).await?;
    GreeterClient::new(channel).say_hello(()).await?; //~ missing-deadline
    Ok(())
}
