//! Fine: this `Context` is a bag of template values, with no token or deadline in it.

use std::collections::HashMap;

use reqwest::Client;

#[derive(Default)]
pub struct Context {
    values: HashMap<String, String>,
}

impl Context {
    pub fn new() -> Self {
        Self::default()
    }
}

async fn render(http: &Client, url: &str, context: &Context) -> reqwest::Result<String> {
    http.post(url).json(&context.values).send().await?.text().await
}

pub async fn page(http: &Client, url: &str, context: &Context) -> reqwest::Result<String> {
    let footer = render(http, url, &Context::new()).await?;
    Ok(render(http, url, context).await? + &footer)
}
