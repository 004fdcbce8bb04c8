//! Fault: the binary waits 10 s for a store crate whose query gets 15 s from a third crate's constant.

//- Cargo.toml
[package]
name = "api"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
tokio = { version = "1.55.1", features = ["full"] }
limits = { path = "limits" }
store = { path = "store" }

[workspace]

//- src/main.rs
#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("DATABASE_URL")?;
    println!("{}", limits::within(limits::REQUEST, store::seats(&url)).await??);
    Ok(())
}

//- limits/Cargo.toml
[package]
name = "limits"
version = "0.1.0"
edition = "2024"

[dependencies]
tokio = { version = "1.55.1", features = ["full"] }

//- limits/src/lib.rs
use std::time::Duration;

pub use tokio::time::timeout as within;

pub const REQUEST: Duration = Duration::from_secs(10);
pub const QUERY: Duration = Duration::from_secs(REQUEST.as_secs() + 5);

//- store/Cargo.toml
[package]
name = "store"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
sqlx = { version = "0.9.1", default-features = false, features = ["postgres", "runtime-tokio"] }
limits = { path = "../limits" }

//- store/src/lib.rs
mod shows;

pub use shows::seats;

//- store/src/shows/mod.rs
pub async fn seats(url: &str) -> anyhow::Result<i64> {
    let db = sqlx::PgPool::connect_lazy(url)?;
    let query = sqlx::query_scalar("SELECT sum(free) FROM shows").fetch_one(&db);
    Ok(limits::within(limits::QUERY, query).await??) //~ timeout-inversion
}
