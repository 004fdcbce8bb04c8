//! Fault: whichever mirror answers first, the other task is detached and keeps downloading.

async fn read(url: String) -> reqwest::Result<String> {
    reqwest::get(url).await?.text().await
}

pub async fn fastest(near: String, far: String) -> anyhow::Result<String> {
    let near = tokio::spawn(read(near));
    let far = tokio::spawn(read(far));
    let joined = tokio::select! { //~ leaky-timeout
        joined = near => joined,
        joined = far => joined,
    };
    Ok(joined??)
}
