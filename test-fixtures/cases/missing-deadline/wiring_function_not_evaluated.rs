//! A function that names no library still hands a client on.

pub struct Worker<C> {
    client: C,
}

pub trait Post {
    async fn submit(&self);
}

impl Post for reqwest::Client {
    async fn submit(&self) {
        let _ = self.get("http://127.0.0.1:1").send().await; //~ missing-deadline
    }
}

impl<C: Post> Worker<C> {
    async fn run(self) {
        self.client.submit().await;
    }
}

pub fn start<C: Post>(client: C) {
    tokio::spawn(Worker { client }.run());
}

fn plain_client() -> reqwest::Client {
    reqwest::Client::new()
}

pub fn plain() {
    start(plain_client());
}
