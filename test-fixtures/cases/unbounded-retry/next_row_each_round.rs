//! Fine: each round starts by asking for the next row, and ends when there is none.
pub async fn evict_one(client: &reqwest::Client, pool: &sqlx::PgPool) {
    while let Ok(Some(id)) = sqlx::query_scalar::<_, i64>("SELECT id FROM items ORDER BY id LIMIT 1").fetch_optional(pool).await {
        let removed = if let Err(e) = client.delete(format!("http://localhost/items/{id}")).send().await {
            tracing::info!("skipping {id}: {e}");
            false
        } else {
            true
        };
        let _ = sqlx::query("DELETE FROM items WHERE id = $1").bind(id).execute(pool).await;
        if removed {
            break;
        }
    }
}
