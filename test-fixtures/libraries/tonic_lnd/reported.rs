//! Fault: a call to the node has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
tokio = { version = "1", features = ["full"] }
tonic_lnd = "0.5"

//- src/lib.rs
use std::time::Duration;

use tonic_lnd::lnrpc::{GetInfoRequest, InvoiceSubscription};

const LIMIT: Duration = Duration::from_secs(5);

pub async fn follow(address: String) -> anyhow::Result<()> {
    let mut node = tokio::time::timeout(LIMIT, tonic_lnd::connect(address, "tls.cert", "admin.macaroon")).await??;
    node.lightning().get_info(GetInfoRequest {}).await?; //~ missing-deadline
    node.lightning().subscribe_invoices(InvoiceSubscription::default()).await?;
    Ok(())
}
