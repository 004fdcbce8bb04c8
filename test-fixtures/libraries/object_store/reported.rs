//! Fault: the default timeout is switched off, and no read timeout takes its place.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
object_store = "0.14"

//- src/lib.rs
use std::sync::Arc;

use object_store::aws::AmazonS3Builder;
use object_store::path::Path;
use object_store::{ClientOptions, ObjectStore, ObjectStoreExt, Result};

pub struct Archive {
    store: Arc<dyn ObjectStore>,
}

impl Archive {
    pub fn open() -> Result<Self> {
        let options = ClientOptions::new().with_timeout_disabled();
        Ok(Self { store: Arc::new(AmazonS3Builder::from_env().with_client_options(options).build()?) })
    }

    pub async fn size(&self, path: &Path) -> Result<u64> {
        Ok(self.store.head(path).await?.size) //~ missing-deadline
    }
}
