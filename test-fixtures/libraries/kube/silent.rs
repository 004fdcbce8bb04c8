//! Fine: the configuration is given a read timeout.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
k8s-openapi = "0.26"
kube = "5"

//- src/lib.rs
use std::time::Duration;

use k8s_openapi::api::core::v1::Pod;
use kube::{Api, Client, Config};

pub async fn pod(name: &str) -> anyhow::Result<Pod> {
    let mut config = Config::infer().await?;
    config.read_timeout = Some(Duration::from_secs(30));
    Ok(Api::default_namespaced(Client::try_from(config)?).get(name).await?)
}
