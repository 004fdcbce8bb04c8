//! Fine: the first pool has a statement timeout, and the second is local.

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
    options.statement_timeout(Duration::from_secs(2));
    Entity::find().all(&Database::connect(options).await?).await
}

pub async fn drafts() -> Result<Vec<Model>, DbErr> {
    Entity::find().all(&Database::connect("sqlite://drafts.db").await?).await
}
