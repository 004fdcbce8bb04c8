//! Fault: a client with no options has no limits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
etcd-client = "0.21"

//- src/lib.rs
use etcd_client::{Client, Error};

pub async fn register(name: &str) -> Result<(), Error> {
    let client = Client::connect(["etcd:2379"], None).await?;
    client.kv_client().put(name, "up", None).await?; //~ missing-deadline
    Ok(())
}
