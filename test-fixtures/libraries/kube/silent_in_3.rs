//! Fine: before kube 4 each read has 295 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
k8s-openapi = "0.26"
kube = "3"

//- src/lib.rs
use k8s_openapi::api::core::v1::Pod;
use kube::{Api, Client};

pub async fn pod(name: &str) -> anyhow::Result<Pod> {
    Ok(Api::default_namespaced(Client::try_default().await?).get(name).await?)
}
