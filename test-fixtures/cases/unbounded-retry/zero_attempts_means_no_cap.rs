//! Fine: the cap is off only if the caller asks for that with a zero, which is a note.

use std::time::Duration;

#[rustfmt::skip]
pub async fn open(http: &reqwest::Client, url: &str, most: u32) -> reqwest::Result<reqwest::Response> {
    let mut tries = 0;
    loop {
        match http.get(url).send().await {
            Ok(response) => return Ok(response),
            Err(error) => {
                tries += 1;
                if tries >= most && most > 0 {
                    return Err(error);
                }
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
        }
    }
}
