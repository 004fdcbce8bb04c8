//! The first task has been told to finish when the timer starts. The second has been told nothing.

use std::time::Duration;

use tokio::sync::oneshot;
use tokio::time::timeout;

async fn sign_off(done: oneshot::Receiver<()>, url: String) {
    let _ = done.await;
    let _ = reqwest::get(url).await;
}

pub async fn told(url: String) {
    let (finish, done) = oneshot::channel();
    let task = tokio::spawn(sign_off(done, url));
    let _ = finish.send(());
    let _ = timeout(Duration::from_secs(5), task).await;
}

pub async fn untold(url: String, done: oneshot::Receiver<()>) {
    let task = tokio::spawn(sign_off(done, url));
    let _ = timeout(Duration::from_secs(5), task).await; //~ leaky-timeout
}
