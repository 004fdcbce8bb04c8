//! Two helpers write a connection string, and only the first puts a statement timeout in it.

//- src/lib.rs
use sqlx::PgPool;

fn orders_url(host: &str) -> String {
    format!("postgres://{host}/orders?options=-c statement_timeout=5000")
}

fn reports_url(host: &str) -> String {
    format!("postgres://{host}/reports")
}

pub async fn expire_carts(host: &str) -> sqlx::Result<()> {
    let pool = PgPool::connect_lazy(&orders_url(host))?;
    sqlx::query("DELETE FROM carts").execute(&pool).await?;
    Ok(())
}

pub async fn expire_reports(host: &str) -> sqlx::Result<()> {
    let pool = PgPool::connect_lazy(&reports_url(host))?;
    sqlx::query("DELETE FROM reports").execute(&pool).await?; //~ missing-deadline
    Ok(())
}
