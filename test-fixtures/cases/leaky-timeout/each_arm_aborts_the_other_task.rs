//! Fine: each arm of the race aborts the task that lost.

async fn read(url: String) -> reqwest::Result<String> {
    reqwest::get(url).await?.text().await
}

pub async fn fastest(near: String, far: String) -> anyhow::Result<String> {
    let mut near = tokio::spawn(read(near));
    let mut far = tokio::spawn(read(far));
    tokio::select! {
        joined = &mut near => {
            far.abort();
            Ok(joined??)
        }
        joined = &mut far => {
            near.abort();
            Ok(joined??)
        }
    }
}
