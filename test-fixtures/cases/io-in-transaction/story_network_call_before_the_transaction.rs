//! Fine: the courier is booked first, and the alert on the failing path comes after the rollback.

use reqwest::Client;
use sqlx::PgPool;

pub async fn ship(db: &PgPool, http: &Client, base: &str, order: i64) -> anyhow::Result<()> {
    let label = http.post(format!("{base}/labels")).json(&order).send().await?.text().await?;
    let mut tx = db.begin().await?;
    let update = sqlx::query("UPDATE orders SET label = $2 WHERE id = $1").bind(order).bind(label);
    if update.execute(&mut *tx).await?.rows_affected() == 0 {
        tx.rollback().await?;
        http.post(format!("{base}/alerts")).json(&order).send().await?;
        anyhow::bail!("order {order} is gone");
    }
    Ok(tx.commit().await?)
}
