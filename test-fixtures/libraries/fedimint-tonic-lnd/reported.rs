//! Fault: a call to the node has no limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1"
fedimint-tonic-lnd = "0.4"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use fedimint_tonic_lnd::lnrpc::{GetInfoRequest, InvoiceSubscription};

pub async fn follow(address: String) -> anyhow::Result<()> {
    let mut node = fedimint_tonic_lnd::connect(address, "tls.cert", "admin.macaroon").await?;
    node.lightning().get_info(GetInfoRequest {}).await?; //~ missing-deadline
    node.lightning().subscribe_invoices(InvoiceSubscription::default()).await?;
    Ok(())
}
