//! Fine: the default transport has 15 s, and the wait for a block is by design.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
bitcoincore-rpc = "0.19"

//- src/lib.rs
use bitcoincore_rpc::{Auth, Client, RpcApi};

pub fn next_height(url: &str) -> anyhow::Result<u64> {
    let client = Client::new(url, Auth::None)?;
    client.wait_for_new_block(10_000)?;
    Ok(client.get_block_count()?)
}
