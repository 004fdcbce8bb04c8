//! Fine: the transaction is moved into a callee, and has ended before the request.
use sqlx::{PgPool, Postgres, Transaction};

async fn book(books: &ledger_lib::Books, tx: Transaction<'_, Postgres>) -> anyhow::Result<()> {
    books.post_in_tx(tx).await?;
    Ok(())
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let pool = PgPool::connect("postgres://localhost/app").await?;
    let books = ledger_lib::Books::new();
    let http = reqwest::Client::builder().timeout(std::time::Duration::from_secs(5)).build()?;
    let tx = pool.begin().await?;
    book(&books, tx).await?;
    http.get("http://localhost/orders").send().await?;
    Ok(())
}
//- Cargo.toml
[package]
name = "case"
version = "0.1.0"
edition = "2021"
[dependencies]
anyhow = "1"
ledger_lib = "1"
reqwest = "0.12"
sqlx = { version = "0.8", features = ["postgres"] }
tokio = { version = "1", features = ["full"] }
