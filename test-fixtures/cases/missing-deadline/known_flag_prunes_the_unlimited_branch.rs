//! Fine: the builder skips the timeout only when `streaming` is true, and its one caller passes false.

use std::time::Duration;

use reqwest::Client;

fn client(streaming: bool) -> reqwest::Result<Client> {
    let builder = Client::builder().user_agent("gazette");
    if streaming { builder.build() } else { builder.timeout(Duration::from_secs(7)).build() }
}

pub async fn front_page(url: &str) -> reqwest::Result<String> {
    let response = client(false)?.get(url).send().await?;
    response.text().await
}
