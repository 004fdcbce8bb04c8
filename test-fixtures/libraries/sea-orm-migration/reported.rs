//! Fault: the wait by design puts no limit on the request after it.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
reqwest = "0.13"
sea-orm-migration = "2"

//- src/lib.rs
use sea_orm_migration::prelude::*;

pub async fn ping(manager: &SchemaManager<'_>) -> bool {
    let _ = manager.get_connection().execute_unprepared("DROP TABLE drafts").await;
    reqwest::get("http://localhost/ping").await.is_ok() //~ missing-deadline
}
