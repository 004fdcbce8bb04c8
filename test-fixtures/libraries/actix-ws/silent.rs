//! Fine: the loop waits for messages by design, and its sends are timed.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
actix-web = "4"
actix-ws = "0.3"
tokio = { version = "1", features = ["full"] }

//- src/lib.rs
use std::time::Duration;

use actix_web::{HttpRequest, HttpResponse, Result, rt, web};
use actix_ws::AggregatedMessage;

pub async fn echo(request: HttpRequest, body: web::Payload) -> Result<HttpResponse> {
    let (response, mut session, messages) = actix_ws::handle(&request, body)?;
    let mut messages = messages.aggregate_continuations();
    rt::spawn(async move {
        while let Some(Ok(AggregatedMessage::Text(text))) = messages.recv().await {
            let _ = tokio::time::timeout(Duration::from_secs(5), session.text(text)).await;
        }
    });
    Ok(response)
}
