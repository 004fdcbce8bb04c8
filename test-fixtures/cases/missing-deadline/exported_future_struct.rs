//! Fault: an exported function returns its request inside a struct that is a future.
use std::{future::Future, pin::Pin, task::{Context, Poll, ready}, time::Duration};
pub struct Call { fut: Pin<Box<dyn Future<Output = reqwest::Result<reqwest::Response>>>> }
pub fn call() -> Call {
    Call { fut: Box::pin(reqwest::Client::new().get("http://api.test").send()) } //~ missing-deadline
}
impl Future for Call {
    type Output = reqwest::Result<reqwest::Response>;
    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> { self.fut.as_mut().poll(cx) }
}
