//! A large method that is called in many ways still sees the client in its receiver.

use std::time::Duration;

pub struct Worker<C> {
    client: C,
    id: u32,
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
    // A large body uses up its instances sooner.
    async fn run(self) {
        self.client.submit().await;
        let _ = [self.id + 0, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 1, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 2, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 3, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 4, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 5, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 6, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 7, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 8, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 9, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 10, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 11, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 12, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
        let _ = [self.id + 13, self.id + 1, self.id + 2, self.id + 3, self.id + 4];
    }
}

pub fn start<C: Post>(client: C) {
    tokio::spawn(Worker { client, id: 0 }.run());
}

pub fn timed_0() {
    start(reqwest::Client::builder().timeout(Duration::from_secs(1)).build().unwrap());
}

pub fn timed_1() {
    start(reqwest::Client::builder().timeout(Duration::from_secs(2)).build().unwrap());
}

pub fn timed_2() {
    start(reqwest::Client::builder().timeout(Duration::from_secs(3)).build().unwrap());
}

pub fn timed_3() {
    start(reqwest::Client::builder().timeout(Duration::from_secs(4)).build().unwrap());
}

pub fn plain() {
    start(reqwest::Client::new());
}
