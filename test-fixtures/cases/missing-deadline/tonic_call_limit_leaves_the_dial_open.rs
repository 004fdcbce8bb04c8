//! Fault: `Endpoint::timeout` limits calls, and nothing limits connecting.

use std::time::Duration;

use tonic::transport::{Channel, Endpoint};

pub struct Peers {
    channels: Vec<Channel>,
}

impl Peers {
    pub async fn add(&mut self, address: String) -> anyhow::Result<()> {
        let endpoint = Endpoint::from_shared(address)?.timeout(Duration::from_secs(3));
        self.channels.push(endpoint.connect().await?); //~ missing-deadline
        Ok(())
    }
}
