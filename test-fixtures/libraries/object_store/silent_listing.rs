//! Fine: each page of a listing has 30 s.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3"
object_store = "0.14"

//- src/lib.rs
use futures::TryStreamExt;
use object_store::{ClientOptions, ObjectStore, aws::AmazonS3Builder};

pub async fn is_empty() -> object_store::Result<bool> {
    let options = ClientOptions::new();
    let store = AmazonS3Builder::from_env().with_client_options(options).build()?;
    Ok(store.list(None).try_next().await?.is_none())
}
