//! Fault: the request's timeout is assigned `None`.
use reqwest::{Client, Method, Request, Url};
pub async fn get(url: Url) {
    let mut request = Request::new(Method::GET, url);
    *request.timeout_mut() = None;
    let _ = Client::new().execute(request).await; //~ missing-deadline
}
