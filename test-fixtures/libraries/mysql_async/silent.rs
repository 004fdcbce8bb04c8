//! Fine: the checkout is under a timeout, and each connection is set up with a limit.

//- Cargo.toml
[package]
name = "example"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
mysql_async = "0.37.1"
tokio = { version = "1.55.1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use mysql_async::prelude::*;
use mysql_async::{OptsBuilder, Pool};

pub async fn orders(host: &str) -> anyhow::Result<Vec<u64>> {
    let options = OptsBuilder::default().ip_or_hostname(host).setup(vec!["SET max_execution_time = 2000"]);
    let mut db = tokio::time::timeout(Duration::from_secs(2), Pool::new(options).get_conn()).await??;
    Ok(db.query("SELECT id FROM orders").await?)
}
