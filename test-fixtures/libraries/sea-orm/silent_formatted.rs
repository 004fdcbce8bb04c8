//! Fine: a formatted `sqlite:` URL is local, also through `ConnectOptions`.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
sea-orm = "2.0.4"

//- src/lib.rs
use sea_orm::{ConnectOptions, ConnectionTrait, Database, DbErr};

pub async fn direct(name: &str) -> Result<(), DbErr> {
    let db = Database::connect(format!("sqlite://{}", name)).await?;
    db.execute_unprepared("VACUUM").await.map(drop)
}

pub async fn with_options(name: &str) -> Result<(), DbErr> {
    let url = format!("sqlite://{name}");
    let mut options = ConnectOptions::new(&url);
    options.max_connections(4).sqlx_logging(false);
    Database::connect(options).await?.execute_unprepared("VACUUM").await.map(drop)
}
