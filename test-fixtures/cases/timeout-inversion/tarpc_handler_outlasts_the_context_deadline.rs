//! The client's context allows 3 s. One handler waits 8 s, one 3 s, and one fits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
reqwest = { version = "0.13.6", default-features = false }
tarpc = "0.38"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::{Duration, Instant};

use tarpc::context::{self, Context};
use tokio::time::timeout;

#[tarpc::service]
pub trait Depot {
    async fn reserve(item: u64) -> bool;
    async fn release(item: u64) -> bool;
    async fn exists(item: u64) -> bool;
}

#[derive(Clone)]
pub struct Warehouse(pub reqwest::Client);

impl Depot for Warehouse {
    async fn reserve(self, _: Context, item: u64) -> bool {
        let request = self.0.put(format!("http://shelves/holds/{item}")).send();
        matches!(timeout(Duration::from_secs(8), request).await, Ok(Ok(_))) //~ timeout-inversion
    }

    async fn release(self, _: Context, item: u64) -> bool {
        let request = self.0.delete(format!("http://shelves/holds/{item}")).send();
        matches!(timeout(Duration::from_secs(3), request).await, Ok(Ok(_))) //~ timeout-inversion
    }

    async fn exists(self, _: Context, item: u64) -> bool {
        let request = self.0.head(format!("http://shelves/items/{item}")).send();
        matches!(timeout(Duration::from_secs(2), request).await, Ok(Ok(_)))
    }
}

pub async fn swap(depot: &DepotClient, old: u64, new: u64) -> anyhow::Result<bool> {
    let mut context = context::current();
    context.deadline = Instant::now() + Duration::from_secs(3);
    Ok(depot.exists(context, new).await?
        && depot.reserve(context, new).await?
        && depot.release(context, old).await?)
}
