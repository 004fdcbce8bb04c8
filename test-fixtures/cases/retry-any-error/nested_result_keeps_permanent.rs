//! Fine: only an expired attempt is repeated; database errors are returned.
use std::{future::Future, time::Duration};

async fn until_answered<T, F: Future<Output = T>>(mut make: impl FnMut() -> F) -> Option<T> {
    for round in 0..3u32 {
        if let Ok(answer) = tokio::time::timeout(Duration::from_secs(2), make()).await {
            return Some(answer);
        }
        tokio::time::sleep(Duration::from_millis(100) * (round + 1)).await;
    }
    None
}

pub struct Handles {
    pub db: sqlx::PgPool,
}

impl Handles {
    pub async fn set(&self, id: i64, handle: &str) -> anyhow::Result<()> {
        let write = || sqlx::query("UPDATE users SET handle = $2 WHERE id = $1").bind(id).bind(handle).execute(&self.db);
        let Some(outcome) = until_answered(write).await else { anyhow::bail!("no answer") };
        outcome?;
        Ok(())
    }
}
