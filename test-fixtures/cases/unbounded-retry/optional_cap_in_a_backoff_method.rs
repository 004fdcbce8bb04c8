//! Fine: the backoff's own method holds the cap, in an `Option`.
use std::time::Duration;
pub struct Backoff { max: Option<usize>, i: usize }
impl Backoff {
    pub fn new(max: Option<usize>) -> Self { Self { max, i: 0 } }
    pub async fn tick(&mut self) -> bool {
        if self.max.map_or(false, |m| self.i > m) { return false; }
        tokio::time::sleep(Duration::from_secs(1)).await;
        self.i += 1;
        true
    }
}
async fn get(http: &reqwest::Client) -> anyhow::Result<()> {
    let mut b = Backoff::new(Some(4));
    loop {
        match http.get("x").send().await {
            Ok(_) => return Ok(()),
            Err(e) => if !b.tick().await { return Err(e.into()) }
        }
    }
}
#[tokio::main]
async fn main() { let _ = get(&reqwest::Client::new()).await; }
