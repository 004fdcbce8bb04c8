//! A claimed row is the job's lock. A transaction that failed to begin holds nothing.

use sqlx::PgPool;

pub async fn deliver(db: &PgPool, http: &reqwest::Client, url: &str) -> anyhow::Result<()> {
    let mut tx = db.begin().await?;
    sqlx::query("SELECT id FROM jobs LIMIT 1 FOR UPDATE SKIP LOCKED").execute(&mut *tx).await?;
    http.post(url).send().await?; //~ io-in-transaction note
    Ok(tx.commit().await?)
}

pub async fn save(db: &PgPool, http: &reqwest::Client, url: &str) -> anyhow::Result<()> {
    let mut tx = match db.begin().await {
        Ok(tx) => tx,
        Err(error) => {
            http.delete(url).send().await?;
            return Err(error.into());
        }
    };
    sqlx::query("UPDATE drafts SET saved = true").execute(&mut *tx).await?;
    Ok(tx.commit().await?)
}
