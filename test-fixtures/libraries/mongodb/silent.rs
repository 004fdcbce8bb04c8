//! Fine: the search has its own limit, which its cursor shares.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
futures = "0.3.34"
mongodb = "3.11.0"

//- src/lib.rs
use std::time::Duration;

use futures::TryStreamExt;
use mongodb::Client;
use mongodb::bson::{Document, doc};

pub async fn orders(uri: &str) -> mongodb::error::Result<Vec<Document>> {
    let orders = Client::with_uri_str(uri).await?.database("shop").collection("orders");
    orders.find(doc! {}).max_time(Duration::from_secs(2)).await?.try_collect().await
}
