//! Fault: `connect_timeout` covers the socket alone, so a server that accepts and says nothing holds the login.

use std::time::Duration;

use tokio::time::timeout;
use tokio_postgres::NoTls;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let mut config = tokio_postgres::Config::new();
    config.host(std::env::var("DB_HOST")?).user("reports").connect_timeout(Duration::from_secs(3));
    let (db, driver) = config.connect(NoTls).await?; //~ missing-deadline
    tokio::spawn(driver);
    let query = db.query_one("SELECT count(*) FROM reports", &[]);
    let total: i64 = timeout(Duration::from_secs(5), query).await??.get(0);
    println!("{total}");
    Ok(())
}
