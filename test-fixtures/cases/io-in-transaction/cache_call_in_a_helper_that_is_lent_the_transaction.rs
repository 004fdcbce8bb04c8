//! Fault: the helper queries the transaction, which is fine, and then calls Redis, which is not.

use redis::AsyncCommands;
use redis::aio::MultiplexedConnection;
use sqlx::PgPool;

async fn rename(tx: &mut sqlx::PgTransaction<'_>, cache: &mut MultiplexedConnection) -> anyhow::Result<()> {
    sqlx::query("UPDATE teams SET name = upper(name)").execute(&mut **tx).await?;
    let _: u64 = cache.del("teams").await?; //~ io-in-transaction
    Ok(())
}

pub async fn shout(db: &PgPool, cache: &mut MultiplexedConnection) -> anyhow::Result<()> {
    let mut tx = db.begin().await?;
    rename(&mut tx, cache).await?;
    Ok(tx.commit().await?)
}
