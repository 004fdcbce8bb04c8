//! The real PostgreSQL and Redis behind the proxies.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Result;
use tokio_postgres::{Client, Config, NoTls};

pub const USER: &str = "postgres";
pub const TABLE: &str = "orders";
pub const FREE_DATABASE: &str = "postgres";
pub const LOCKED_DATABASE: &str = "locked";

pub struct Servers {
    pub postgres: SocketAddr,
    pub redis: SocketAddr,
    observer: Client,
    _lock_holder: Client,
}

impl Servers {
    /// Creates the table in two databases of a new cluster, and locks it in one.
    pub async fn prepare(postgres_port: u16, redis_port: u16) -> Result<Self> {
        let postgres = SocketAddr::from((Ipv4Addr::LOCALHOST, postgres_port));
        let create_table = format!("CREATE TABLE {TABLE} (id integer)");
        let observer = connect(postgres, FREE_DATABASE).await?;
        observer.batch_execute(&create_table).await?;
        observer.batch_execute(&format!("CREATE DATABASE {LOCKED_DATABASE}")).await?;
        let lock_holder = connect(postgres, LOCKED_DATABASE).await?;
        lock_holder.batch_execute(&create_table).await?;
        lock_holder.batch_execute(&format!("BEGIN; LOCK TABLE {TABLE}")).await?;
        let redis = SocketAddr::from((Ipv4Addr::LOCALHOST, redis_port));
        Ok(Self { postgres, redis, observer, _lock_holder: lock_holder })
    }

    pub async fn runs_statement_for(&self, client_ports: &[i32]) -> Result<bool> {
        let sql = "SELECT FROM pg_stat_activity WHERE state = 'active' AND client_port = ANY($1)";
        Ok(!self.observer.query(sql, &[&client_ports]).await?.is_empty())
    }
}

async fn connect(server: SocketAddr, database: &str) -> Result<Client> {
    let mut config = Config::new();
    config.hostaddr(server.ip()).port(server.port()).user(USER).dbname(database);
    let (client, connection) = config.connect(NoTls).await?;
    tokio::spawn(connection);
    Ok(client)
}
