//! Fine: each round asks for another file, so no call is repeated.

const NAMES: [&str; 3] = ["NEWS.md", "CHANGES.md", "HISTORY.md"];

pub async fn news(http: &reqwest::Client, base: &str) -> reqwest::Result<Option<String>> {
    for name in NAMES {
        let response = http.get(format!("{base}/{name}")).send().await?;
        if response.status().is_success() {
            return response.text().await.map(Some);
        }
    }
    Ok(None)
}
