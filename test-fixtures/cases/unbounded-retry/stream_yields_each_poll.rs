//! Fine: a stream that polls on a tick yields what it gets, and repeats no failure.

use std::time::Duration;

pub fn prices(http: reqwest::Client, url: String) -> impl futures::Stream<Item = u16> {
    async_stream::stream! {
        let mut ticks = tokio::time::interval(Duration::from_secs(5));
        loop {
            ticks.tick().await;
            let Ok(response) = http.get(&url).send().await else { continue };
            if response.content_length() == Some(0) {
                break;
            }
            yield response.status().as_u16();
        }
    }
}
