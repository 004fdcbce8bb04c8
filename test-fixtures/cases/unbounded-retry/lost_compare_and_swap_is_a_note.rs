//! A conflict, 409 and 412 mean that another writer won. An outage and 503 do not.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
kube = "2.0"
k8s-openapi = "0.26"
object_store = { version = "0.12", features = ["aws"] }

//- src/lib.rs
use k8s_openapi::api::core::v1::ConfigMap;
use kube::Api;
use kube::api::PostParams;
use object_store::aws::AmazonS3;
use object_store::path::Path;
use object_store::{Error, ObjectStore, PutOptions};

pub async fn relabel(maps: &Api<ConfigMap>, name: &str) -> kube::Result<ConfigMap> {
    loop { //~ unbounded-retry note
        let map = maps.get(name).await?;
        match maps.replace(name, &PostParams::default(), &map).await {
            Err(kube::Error::Api(status)) if status.code == 409 => continue,
            outcome => return outcome,
        }
    }
}

pub async fn annotate(maps: &Api<ConfigMap>, name: &str) -> kube::Result<ConfigMap> {
    loop { //~ unbounded-retry note
        let map = maps.get(name).await?;
        match maps.replace(name, &PostParams::default(), &map).await {
            Err(kube::Error::Api(status)) if status.code == 412 => continue,
            outcome => return outcome,
        }
    }
}

pub async fn restore(maps: &Api<ConfigMap>, name: &str) -> kube::Result<ConfigMap> {
    loop { //~ unbounded-retry
        let map = maps.get(name).await?;
        match maps.replace(name, &PostParams::default(), &map).await {
            Err(kube::Error::Api(status)) if status.code == 503 => continue,
            outcome => return outcome,
        }
    }
}

pub async fn commit(store: &AmazonS3, path: &Path) -> Result<(), Error> {
    loop { //~ unbounded-retry note
        match store.put_opts(path, "head".into(), PutOptions::default()).await {
            Err(Error::Precondition { .. }) => continue,
            outcome => return outcome.map(drop),
        }
    }
}

pub async fn upload(store: &AmazonS3, path: &Path) -> Result<(), Error> {
    loop { //~ unbounded-retry
        match store.put_opts(path, "data".into(), PutOptions::default()).await {
            Err(Error::Generic { .. }) => continue,
            outcome => return outcome.map(drop),
        }
    }
}
