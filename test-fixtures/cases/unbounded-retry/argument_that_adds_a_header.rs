//! Fault: the optional argument only changes the request, so the loop is reported and not its callers.
async fn download(http: &reqwest::Client, range: Option<&str>) -> reqwest::Result<reqwest::Response> {
    loop { //~ unbounded-retry
        let mut request = http.get("http://archive/");
        if let Some(range) = range {
            request = request.header("range", range);
        }
        let response = request.send().await?;
        if response.status() != 429 {
            return Ok(response);
        }
    }
}

pub async fn header(http: &reqwest::Client) -> bool {
    download(http, Some("bytes=0-99")).await.is_ok()
}
