//! Fine: on expiry the task is handed to a supervisor, which waits for it.
use std::time::Duration;
use tokio::task::JoinHandle;

async fn adopt(task: JoinHandle<bool>) {
    tokio::spawn(async move { println!("{:?}", task.await) });
}

pub async fn run(http: reqwest::Client) {
    let mut task = tokio::spawn(async move { http.get("http://jobs/").send().await.is_ok() });
    if tokio::time::timeout(Duration::from_secs(5), &mut task).await.is_err() {
        adopt(task).await;
    }
}
