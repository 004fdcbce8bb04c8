//! Fine: the default of 30 s covers the request and its body.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
object_store = "0.14"

//- src/lib.rs
use object_store::gcp::GoogleCloudStorageBuilder;
use object_store::path::Path;
use object_store::{ObjectStoreExt, Result};

pub async fn content(path: &Path) -> Result<Vec<u8>> {
    let store = GoogleCloudStorageBuilder::from_env().with_bucket_name("archive").build()?;
    Ok(store.get(path).await?.bytes().await?.to_vec())
}
