//! Fine: the task drops its work as soon as the receiver is gone.
use std::time::Duration;
use tokio::sync::oneshot;

pub struct Quotes {
    pub http: reqwest::Client,
}

impl Quotes {
    fn start(&self, url: String) -> oneshot::Receiver<bool> {
        let (mut done, answer) = oneshot::channel();
        let request = self.http.get(url);
        tokio::spawn(async move {
            let reply = tokio::select! {
                reply = request.send() => reply,
                () = done.closed() => return,
            };
            let _ = done.send(reply.is_ok());
        });
        answer
    }

    pub async fn available(&self, url: String) -> bool {
        matches!(tokio::time::timeout(Duration::from_secs(1), self.start(url)).await, Ok(Ok(true)))
    }
}
