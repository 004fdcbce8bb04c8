//! Fault: since kube 4 a read has no limit, and a wait for a condition never had one.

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
use k8s_openapi::api::core::v1::Pod;
use kube::runtime::wait::{await_condition, conditions};
use kube::{Api, Client};

pub async fn start(pod: &Pod) -> anyhow::Result<()> {
    let pods: Api<Pod> = Api::default_namespaced(Client::try_default().await?);
    pods.create(&Default::default(), pod).await?; //~ missing-deadline
    await_condition(pods, "worker", conditions::is_pod_running()).await?; //~ missing-deadline
    Ok(())
}
