//! Fine: the loop's `?` leaves once the budget, two calls down, has been spent.

use std::time::Duration;

use tokio::time::sleep;

struct Budget {
    spent: u32,
}

impl Budget {
    fn spend(&mut self) -> anyhow::Result<()> {
        self.spent += 1;
        anyhow::ensure!(self.spent < 4, "out of attempts");
        Ok(())
    }

    async fn pause(&mut self) -> anyhow::Result<()> {
        self.spend()?;
        sleep(Duration::from_millis(250)).await;
        Ok(())
    }
}

pub async fn touch(db: &tokio_postgres::Client) -> anyhow::Result<()> {
    let mut budget = Budget { spent: 0 };
    while db.execute("UPDATE leases SET seen = now()", &[]).await.is_err() {
        budget.pause().await?;
    }
    Ok(())
}
