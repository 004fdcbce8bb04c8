//! Assigning through `timeout_mut` limits the request. Assigning through `method_mut` does not.

use std::time::Duration;

use reqwest::{Client, Method, Request, Response, Url};

pub async fn limited(url: Url) -> reqwest::Result<Response> {
    let mut request = Request::new(Method::GET, url);
    *request.timeout_mut() = Some(Duration::from_secs(5));
    Client::new().execute(request).await
}

pub async fn bare(url: Url) -> reqwest::Result<Response> {
    let mut request = Request::new(Method::GET, url);
    *request.method_mut() = Method::HEAD;
    Client::new().execute(request).await //~ missing-deadline
}
