//! Fault: the pause between two batches is taken with the first batch's locks still held.

use std::time::Duration;

use tokio::time::sleep;

const BREATHER: Duration = Duration::from_secs(2);

pub async fn archive(db: &mut tokio_postgres::Client) -> anyhow::Result<()> {
    let work = db.transaction().await?;
    work.execute("UPDATE orders SET archived = true WHERE closed", &[]).await?;
    sleep(BREATHER).await; //~ io-in-transaction
    work.execute("DELETE FROM carts WHERE expired", &[]).await?;
    work.commit().await?;
    Ok(())
}
