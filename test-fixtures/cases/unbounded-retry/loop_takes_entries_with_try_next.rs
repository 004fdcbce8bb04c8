//! Fine: each round takes the next key of the listing, and a bad entry is skipped.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3.34"
object_store = { version = "0.12", features = ["aws"] }

//- src/lib.rs
use futures::TryStreamExt;
use object_store::ObjectStore;
use object_store::aws::AmazonS3;

pub async fn total_size(store: &AmazonS3) -> u64 {
    let (mut listing, mut total) = (store.list(None), 0);
    loop {
        match listing.try_next().await {
            Ok(Some(entry)) => total += entry.size,
            Ok(None) => return total,
            Err(error) => eprintln!("{error}"),
        }
    }
}
