//! Fault: clients reach their structs through derived builders. Only the last has a timeout.
use std::time::Duration;

#[derive(bon::Builder)]
struct Health {
    db: sqlx::PgPool,
}

#[derive(derive_builder::Builder)]
struct Mailer {
    http: reqwest::Client,
    limit: Option<Duration>,
}

#[derive(typed_builder::TypedBuilder)]
struct Search {
    http: reqwest::Client,
}

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let health = Health::builder().db(sqlx::PgPool::connect("postgres://db/shop").await?).build();
    sqlx::query("SELECT 1").execute(&health.db).await?; //~ missing-deadline
    let mailer = MailerBuilder::default().limit(None).http(reqwest::Client::new()).build()?;
    mailer.http.post("http://mail/send").send().await?; //~ missing-deadline
    let http = reqwest::Client::builder().timeout(Duration::from_secs(3)).build()?;
    Search::builder().http(http).build().http.get("http://search/").send().await?;
    Ok(())
}
