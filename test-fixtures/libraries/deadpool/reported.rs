//! Fault: a pool with a manager of its own waits for a slot for ever.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
deadpool = "0.13.1"

//- src/lib.rs
use deadpool::managed::{Manager, Metrics, Pool, RecycleResult};

struct Licences;

impl Manager for Licences {
    type Type = u32;
    type Error = std::io::Error;

    async fn create(&self) -> std::io::Result<u32> {
        Ok(1)
    }

    async fn recycle(&self, _: &mut u32, _: &Metrics) -> RecycleResult<std::io::Error> {
        Ok(())
    }
}

pub async fn borrow() -> anyhow::Result<u32> {
    let pool: Pool<Licences> = Pool::builder(Licences).max_size(2).build()?;
    Ok(*pool.get().await?) //~ missing-deadline note
}
