//! Fault: of the two clients in the shared state, the one for the printer has no timeout.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use reqwest::Client;

struct App {
    search: Client,
    printer: Client,
    base: String,
}

async fn find(State(app): State<Arc<App>>) -> StatusCode {
    let reply = app.search.get(&app.base).send().await;
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

async fn print(State(app): State<Arc<App>>) -> StatusCode {
    let reply = app.printer.post(&app.base).send().await; //~ missing-deadline
    reply.map_or(StatusCode::BAD_GATEWAY, |reply| reply.status())
}

pub fn routes(base: String) -> reqwest::Result<Router> {
    let search = Client::builder().timeout(Duration::from_secs(2)).build()?;
    let app = App { search, printer: Client::default(), base };
    Ok(Router::new().route("/labels", get(find).post(print)).with_state(Arc::new(app)))
}
