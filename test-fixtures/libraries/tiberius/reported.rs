//! Fault: before 0.13 neither the login nor a query has a limit.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
tiberius = "0.12"
tokio = "1"
tokio-util = "0.7"

//- src/lib.rs
use tokio_util::compat::Compat;

pub async fn purge(socket: Compat<tokio::net::TcpStream>) -> tiberius::Result<()> {
    let mut client = tiberius::Client::connect(tiberius::Config::new(), socket).await?; //~ missing-deadline
    client.execute("DELETE FROM drafts", &[]).await?; //~ missing-deadline
    Ok(())
}
