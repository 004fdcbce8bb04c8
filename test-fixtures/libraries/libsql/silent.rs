//! Fine: the database is a local file.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
libsql = "0.9.30"

//- src/lib.rs
pub async fn purge(path: &str) -> libsql::Result<u64> {
    let db = libsql::Builder::new_local(path).build().await?.connect()?;
    db.execute("DELETE FROM carts", ()).await
}
