//! Beside a server, a one-shot command's queries and a start-up migration are notes. The server's own pool is not.

use axum::Router;
use axum::extract::State;
use axum::routing::get;
use sqlx::{Connection, PgConnection, PgPool};

async fn count(State(db): State<PgPool>) -> String {
    let count: i64 = sqlx::query_scalar("SELECT count(*) FROM seats").fetch_one(&db).await.unwrap_or(0); //~ missing-deadline warning
    count.to_string()
}

async fn export(url: &str) -> sqlx::Result<()> {
    let db = PgPool::connect_lazy(url)?;
    sqlx::query("COPY seats TO '/seats.csv'").execute(&db).await.map(drop) //~ missing-deadline note
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let url = std::env::var("DATABASE_URL")?;
    if std::env::args().len() > 1 {
        return Ok(export(&url).await?);
    }
    let mut connection = PgConnection::connect(&url).await?; //~ missing-deadline note
    sqlx::query("ALTER TABLE seats ADD row int").execute(&mut connection).await?; //~ missing-deadline note
    let listener = tokio::net::TcpListener::bind("127.0.0.1:7000").await?;
    let routes = Router::new().route("/", get(count)).with_state(PgPool::connect_lazy(&url)?);
    Ok(axum::serve(listener, routes).await?)
}
