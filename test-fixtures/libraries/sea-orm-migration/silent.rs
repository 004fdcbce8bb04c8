//! Fine: a migration waits by design.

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

pub async fn run(manager: &SchemaManager<'_>) {
    let _ = manager.get_connection().execute_unprepared("DROP TABLE drafts").await;
}
