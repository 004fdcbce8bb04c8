//! Fine: the INSERT is repeated only after the database has refused it.
async fn reserve(pool: &sqlx::PgPool) -> Result<i32, sqlx::Error> {
    let mut seat = 1;
    for _ in 0..10 {
        match sqlx::query("insert into seats (n) values ($1)").bind(seat).execute(pool).await {
            Ok(_) => return Ok(seat),
            Err(problem) => match problem {
                sqlx::Error::Database(_) => {
                    seat = pick();
                }
                other => return Err(other),
            },
        }
    }
    Err(sqlx::Error::RowNotFound)
}
fn pick() -> i32 { rand::random() }
#[tokio::main]
async fn main() {
    let pool = sqlx::PgPool::connect("postgres://127.0.0.1/x").await.unwrap();
    reserve(&pool).await.unwrap();
}
