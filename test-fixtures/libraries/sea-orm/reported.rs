//! Fault: `connect_timeout` covers the checkout, not the query.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
sea-orm = "2.0.4"

//- src/lib.rs
use std::time::Duration;

use sea_orm::entity::prelude::*;
use sea_orm::{ConnectOptions, Database};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "orders")]
pub struct Model {
    #[sea_orm(primary_key)]
    pub id: i64,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

pub async fn orders(url: &str) -> Result<Vec<Model>, DbErr> {
    let mut options = ConnectOptions::new(url);
    options.max_connections(8).connect_timeout(Duration::from_secs(2));
    let db = Database::connect(options).await?;
    Entity::find().all(&db).await //~ missing-deadline
}
