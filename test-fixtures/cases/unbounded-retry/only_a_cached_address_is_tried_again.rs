//! Correct: a flag from an earlier call decides whether the failure is repeated, and that is not understood.

async fn locate(http: &reqwest::Client, cache: &cache::Addresses) -> reqwest::Result<(String, bool)> {
    if let Some(address) = cache.get() {
        return Ok((address, true));
    }
    Ok((http.get("http://registry/address").send().await?.text().await?, false))
}

pub async fn forward(http: &reqwest::Client, cache: &cache::Addresses) -> reqwest::Result<reqwest::Response> {
    let (address, was_cached) = locate(http, cache).await?;
    match http.get(address).send().await {
        Ok(response) => Ok(response),
        Err(error) if !was_cached => Err(error),
        Err(_) => {
            cache.clear();
            Box::pin(forward(http, cache)).await
        }
    }
}
