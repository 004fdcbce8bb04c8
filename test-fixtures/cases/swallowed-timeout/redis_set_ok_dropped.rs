//! Fault: the session write may expire, and the user is told it is stored.
use axum::{Router, extract::{Path, State}, http::StatusCode, routing::put};
use redis::{AsyncCommands, aio::MultiplexedConnection};
use std::time::Duration;

#[derive(Clone)]
struct Sessions { conn: MultiplexedConnection }

impl Sessions {
    async fn save(&mut self, id: &str, data: &str) -> redis::RedisResult<()> {
        self.conn.set_ex(id, data, 3600).await
    }
}

async fn store(State(mut sessions): State<Sessions>, Path(id): Path<String>, data: String) -> StatusCode {
    tokio::time::timeout(Duration::from_millis(300), sessions.save(&id, &data)) //~ swallowed-timeout
        .await
        .ok();
    StatusCode::NO_CONTENT
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let conn = redis::Client::open(std::env::var("REDIS_URL")?)?.get_multiplexed_async_connection().await?;
    let app = Router::new().route("/sessions/{id}", put(store)).with_state(Sessions { conn });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:8080").await?;
    axum::serve(listener, app).await?;
    Ok(())
}
