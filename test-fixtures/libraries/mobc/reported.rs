//! Fault: the limit on a checkout is switched off.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
mobc = "0.9"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use mobc::{Manager, Pool};

pub async fn warm<M: Manager>(manager: M) -> bool {
    let pool = Pool::builder().max_open(4).get_timeout(None).build(manager);
    pool.get().await.is_ok() //~ missing-deadline
}
