//! Correct: the race is two blocks down, and the function aborts the task whatever comes of it.

use std::time::Duration;

pub async fn collect(http: reqwest::Client, url: String) {
    let mut task = tokio::spawn(http.get(url).send());
    let wait = async {
        async {
            tokio::select! {
                _ = &mut task => {}
                _ = tokio::time::sleep(Duration::from_secs(5)) => {}
            }
        }
        .await
    };
    wait.await;
    task.abort();
}
