//! Fault: a constructor that is not async makes the client by its full path, and hands it to a generic task.

use std::marker::PhantomData;

pub trait Http: Send + Sync + 'static {
    fn ping(&self) -> impl Future<Output = ()> + Send;
}

impl Http for reqwest::Client {
    async fn ping(&self) {
        let _ = self.post("http://127.0.0.1:8080/ping").send().await; //~ missing-deadline
    }
}

pub struct Transport<C>(PhantomData<C>);

impl<C: Http> Transport<C> {
    pub fn with_client(client: C) -> Self {
        tokio::spawn(async move { client.ping().await });
        Self(PhantomData)
    }
}

impl Transport<reqwest::Client> {
    pub fn standard() -> Self {
        Transport::with_client(reqwest::Client::new())
    }
}
