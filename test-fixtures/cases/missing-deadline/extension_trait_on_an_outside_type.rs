//! Fine: the workspace's extension trait applies the timeout.
use alloy::contract::SolCallBuilder;
use alloy::network::Network;
use alloy::providers::{Provider, RootProvider};
use alloy::sol_types::SolCall;
use std::time::Duration;
alloy::sol! {
    #[sol(rpc)]
    contract Vault { function owner() external view returns (address); }
}
#[async_trait::async_trait]
trait Timed {
    async fn timed(&self) -> bool;
}
#[async_trait::async_trait]
impl<P: Provider<N>, C: SolCall + Sync + 'static, N: Network> Timed for SolCallBuilder<P, C, N> {
    async fn timed(&self) -> bool {
        tokio::time::timeout(Duration::from_secs(5), async { self.call_raw().await }).await.is_ok()
    }
}
#[tokio::main]
async fn main() {
    let provider: RootProvider = RootProvider::new_http("http://127.0.0.1:1".parse().unwrap());
    println!("{}", Vault::new(Default::default(), &provider).owner().timed().await);
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2024"
[dependencies]
alloy = { version = "1.0.9", features = ["full"] }
async-trait = "0.1"
tokio = { version = "1", features = ["full"] }
