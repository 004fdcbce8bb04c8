//! Fine: the only error that is repeated says "pending".
use std::time::Duration;
enum Error { Http(reqwest::Error), Auth(String) }
async fn poll(c: &reqwest::Client) -> Result<String, Error> {
    let r = c.get("http://localhost/").timeout(Duration::from_secs(5)).send().await.map_err(Error::Http)?;
    let t = r.text().await.map_err(Error::Http)?;
    if t.starts_with("token") { Ok(t) } else { Err(Error::Auth(t)) }
}
async fn wait(c: &reqwest::Client) -> Result<String, Error> {
    loop {
        tokio::time::sleep(Duration::from_secs(5)).await;
        match poll(c).await {
            Ok(t) => return Ok(t),
            Err(Error::Auth(code)) if code == "authorization_pending" => {}
            Err(e) => return Err(e),
        }
    }
}
#[tokio::main]
async fn main() { let _ = wait(&reqwest::Client::new()).await; }
