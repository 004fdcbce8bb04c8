//! Fault: neither the checkout nor a query has a limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
mysql_async = "0.37.1"

//- src/lib.rs
use mysql_async::Pool;
use mysql_async::prelude::*;

pub async fn orders(url: &str) -> mysql_async::Result<Vec<u64>> {
    let mut db = Pool::new(url).get_conn().await?; //~ missing-deadline
    "DELETE FROM orders WHERE total = ?".with((0,)).ignore(&mut db).await?; //~ missing-deadline
    db.query("SELECT id FROM orders").await //~ missing-deadline
}
