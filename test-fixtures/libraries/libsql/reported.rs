//! Fault: `busy_timeout` does nothing on a remote database.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
libsql = "0.9.30"

//- src/lib.rs
pub async fn purge(url: String, token: String) -> libsql::Result<u64> {
    let db = libsql::Builder::new_remote(url, token).build().await?.connect()?;
    db.busy_timeout(std::time::Duration::from_secs(2))?;
    db.execute("DELETE FROM carts", ()).await //~ missing-deadline
}
