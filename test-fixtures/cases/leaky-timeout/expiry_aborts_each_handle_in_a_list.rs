//! Correct: the abort handles are kept, and expiry goes through them all.

use std::time::Duration;

pub async fn fan_out(http: reqwest::Client, urls: Vec<String>) {
    let (mut tasks, mut aborts) = (Vec::new(), Vec::new());
    for url in urls {
        let task = tokio::spawn(http.get(url).send());
        aborts.push(task.abort_handle());
        tasks.push(task);
    }
    if tokio::time::timeout(Duration::from_secs(5), futures::future::join_all(tasks)).await.is_err() {
        for abort in aborts {
            abort.abort();
        }
    }
}
