//! Fault: `connect` here is an RPC, which the channel's connect timeout does not cover.

use std::time::Duration;

use agent::control_client::ControlClient;
use tonic::transport::Endpoint;

mod agent {
    tonic::include_proto!("agent");
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let limit = Duration::from_secs(5);
    let channel = Endpoint::from_static("http://127.0.0.1:7000").connect_timeout(limit).connect().await?;
    ControlClient::new(channel).connect(agent::Hello::default()).await?; //~ missing-deadline error
    Ok(())
}
