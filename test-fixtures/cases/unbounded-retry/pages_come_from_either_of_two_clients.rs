//! Fine: whichever client makes the request, a failure leaves the loop.

use reqwest::Client;

pub async fn pages(shared: Option<&Client>, first: String) -> anyhow::Result<usize> {
    let http = shared.cloned().unwrap_or_else(Client::new);
    let (mut url, mut count) = (first, 0);
    loop {
        let reply = http.get(&url).send().await.map_err(anyhow::Error::from)?;
        count += 1;
        match reply.json().await? {
            Some(next) => url = next,
            None => return Ok(count),
        }
    }
}
