//! Correct: after one kind of error the next request carries another number.

pub async fn reserve(db: &sqlx::PgPool, mut seat: i64) -> sqlx::Result<i64> {
    for _ in 0..5 {
        match sqlx::query("INSERT INTO seats VALUES ($1)").bind(seat).execute(db).await {
            Ok(_) => break,
            Err(sqlx::Error::Database(_)) => seat += 1,
            Err(error) => return Err(error),
        }
    }
    Ok(seat)
}
