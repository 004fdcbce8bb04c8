//! A transaction that a helper returns is open in the caller, until that commits it.

use reqwest::Client;
use sqlx::{PgPool, Postgres, Transaction};

async fn open(pool: &PgPool) -> sqlx::Result<Transaction<'static, Postgres>> {
    let mut transaction = pool.begin().await?;
    sqlx::query("SET LOCAL ROLE shop").execute(&mut *transaction).await?;
    Ok(transaction)
}

pub async fn notify_then_commit(pool: &PgPool, client: &Client, url: &str) -> anyhow::Result<()> {
    let transaction = open(pool).await?;
    client.post(url).send().await?; //~ io-in-transaction
    Ok(transaction.commit().await?)
}

pub async fn commit_then_notify(pool: &PgPool, client: &Client, url: &str) -> anyhow::Result<()> {
    let transaction = open(pool).await?;
    transaction.commit().await?;
    client.post(url).send().await?;
    Ok(())
}
