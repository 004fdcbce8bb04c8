//! Fault: the URI's timeouts do not cover an operation.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
mongodb = "3.11.0"

//- src/lib.rs
use mongodb::Client;
use mongodb::bson::{Document, doc};

pub async fn order(id: i64) -> mongodb::error::Result<Option<Document>> {
    let client = Client::with_uri_str("mongodb://db/?serverSelectionTimeoutMS=2000").await?;
    client.database("shop").collection("orders").find_one(doc! { "_id": id }).await //~ missing-deadline
}
