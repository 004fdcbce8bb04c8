//! Fine: the wait for a slot is limited.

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
    let builder = Pool::builder(Licences).runtime(deadpool::Runtime::Tokio1);
    let pool: Pool<Licences> = builder.wait_timeout(Some(std::time::Duration::from_secs(1))).build()?;
    Ok(*pool.get().await?)
}
