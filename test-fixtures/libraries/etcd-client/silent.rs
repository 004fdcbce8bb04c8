//! Fine: the options limit the connect and each call.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
etcd-client = "0.21"

//- src/lib.rs
use std::time::Duration;

use etcd_client::{Client, ConnectOptions, Error};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn register(name: &str) -> Result<(), Error> {
    let options = ConnectOptions::new().with_connect_timeout(LIMIT).with_timeout(LIMIT);
    let mut client = Client::connect(["etcd:2379"], Some(options)).await?;
    client.put(name, "up", None).await?;
    Ok(())
}
