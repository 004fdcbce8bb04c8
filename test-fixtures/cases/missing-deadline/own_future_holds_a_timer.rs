//! A future with a timer among its fields may end the request. One with only a label cannot.

use std::pin::Pin;
use std::task::{Context, Poll};

struct Limited<F> {
    work: Pin<Box<F>>,
    alarm: wheel::TimeoutHandle,
}

impl<F: Future> Future for Limited<F> {
    type Output = Option<F::Output>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Self::Output> {
        if self.alarm.poll_elapsed(cx).is_ready() {
            return Poll::Ready(None);
        }
        self.work.as_mut().poll(cx).map(Some)
    }
}

struct Labelled<F> {
    work: Pin<Box<F>>,
    label: &'static str,
}

impl<F: Future> Future for Labelled<F> {
    type Output = F::Output;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Self::Output> {
        tracing::trace!(self.label, "polled");
        self.work.as_mut().poll(cx)
    }
}

pub async fn limited(url: &str, alarm: wheel::TimeoutHandle) {
    let work = Box::pin(reqwest::get(url));
    Limited { work, alarm }.await;
}

pub async fn labelled(url: &str) {
    let work = Box::pin(reqwest::get(url)); //~ missing-deadline
    let _ = Labelled { work, label: "prices" }.await;
}
