//! The repository: orders, kept in PostgreSQL.

use sqlx::PgPool;

#[derive(Clone)]
pub struct Orders {
    pool: PgPool,
}

impl Orders {
    pub fn open(url: &str) -> sqlx::Result<Self> {
        Ok(Self { pool: PgPool::connect_lazy(url)? })
    }

    pub(crate) async fn insert(&self, cart: i64) -> sqlx::Result<i64> {
        let query = sqlx::query_scalar("INSERT INTO orders (cart) VALUES ($1) RETURNING id").bind(cart);
        query.fetch_one(&self.pool).await
    }
}
