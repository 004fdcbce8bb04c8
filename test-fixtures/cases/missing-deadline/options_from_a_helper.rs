//! Fine: the options cannot be read, and do hold a statement timeout.
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
struct Session { statement_ms: u32 }
impl Session {
    fn pairs(&self) -> Vec<(String, String)> {
        vec![
            ("timezone".to_owned(), "UTC".to_owned()),
            ("statement_timeout".to_owned(), self.statement_ms.to_string()),
        ]
    }
}
fn settings(session: Option<&Session>) -> PgConnectOptions {
    let mut options = PgConnectOptions::new().host("db");
    if let Some(session) = session {
        options = options.options(session.pairs());
    }
    options
}
#[tokio::main]
async fn main() {
    let session = Session { statement_ms: 30_000 };
    let pool = PgPoolOptions::new().connect_with(settings(Some(&session))).await.unwrap();
    sqlx::query("select 1").execute(&pool).await.unwrap();
}
