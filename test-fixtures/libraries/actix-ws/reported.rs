//! Fault: a peer that never sends its token holds the task.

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
use actix_web::{HttpRequest, HttpResponse, Result, rt, web};

pub async fn join(request: HttpRequest, body: web::Payload) -> Result<HttpResponse> {
    let (response, mut session, mut messages) = actix_ws::handle(&request, body)?;
    rt::spawn(async move {
        let token = messages.recv().await; //~ missing-deadline
        let _ = session.text(format!("{}", token.is_some())).await; //~ missing-deadline
    });
    Ok(response)
}
