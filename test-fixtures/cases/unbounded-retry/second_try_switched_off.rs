//! Fine: each recursive call switches off the condition that led to it.
pub struct D { http: reqwest::Client }
impl D {
    pub async fn get(&self, resume: Option<u64>) -> anyhow::Result<()> {
        let r = self.http.get("x").send().await?;
        if resume.is_some() && r.status() == reqwest::StatusCode::RANGE_NOT_SATISFIABLE {
            return Box::pin(self.get(None)).await;
        }
        Ok(())
    }
    pub async fn auth(&self, again: bool) -> anyhow::Result<()> {
        let r = self.http.get("x").send().await?;
        if again && r.status() == reqwest::StatusCode::UNAUTHORIZED {
            return Box::pin(self.auth(false)).await;
        }
        Ok(())
    }
}
#[tokio::main]
async fn main() {
    let d = D { http: reqwest::Client::new() };
    let _ = d.get(Some(3)).await;
    let _ = d.auth(true).await;
}
