//! Fine: the deadline that is handed down is worked out from the request's own `grpc-timeout`.

use std::time::Duration;

use sqlx::PgPool;
use tokio::time::{Instant, timeout_at};
use tonic::{Request, Response, Status};

#[tonic::async_trait]
pub trait Fares: Send + Sync + 'static {
    async fn quote(&self, request: Request<String>) -> Result<Response<i64>, Status>;
}

pub struct FareTable(pub PgPool);

fn inbound_deadline<T>(request: &Request<T>) -> Option<Instant> {
    let text = request.metadata().get("grpc-timeout")?.to_str().ok()?;
    Some(Instant::now() + Duration::from_millis(text.strip_suffix('m')?.parse().ok()?))
}

async fn fare(db: &PgPool, route: &str, deadline: Instant) -> Option<i64> {
    let query = sqlx::query_scalar("SELECT cents FROM fares WHERE route = $1").bind(route);
    timeout_at(deadline, query.fetch_one(db)).await.ok()?.ok()
}

#[tonic::async_trait]
impl Fares for FareTable {
    async fn quote(&self, request: Request<String>) -> Result<Response<i64>, Status> {
        let deadline = inbound_deadline(&request).ok_or(Status::invalid_argument("no deadline"))?;
        let cents = fare(&self.0, request.get_ref(), deadline).await;
        cents.map(Response::new).ok_or(Status::unavailable("no fare"))
    }
}
