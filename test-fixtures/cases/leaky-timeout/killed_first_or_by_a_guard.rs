//! Fine: the child is killed before the wait or by a guard that holds its number, and a flag leads to the abort.
use std::time::Duration;
pub async fn run() -> anyhow::Result<()> {
    let mut child = tokio::process::Command::new("x").spawn()?;
    tokio::time::sleep(Duration::from_secs(1)).await;
    child.start_kill()?;
    let _ = tokio::time::timeout(Duration::from_secs(3), child.wait()).await;
    Ok(())
}
struct Group(Option<u32>);
impl Drop for Group { fn drop(&mut self) { if let Some(p) = self.0 { unsafe { libc::kill(-(p as i32), 9); } } } }
pub async fn guard() -> anyhow::Result<()> {
    let child = tokio::process::Command::new("x").spawn()?;
    let mut g = Group(child.id());
    let _ = tokio::time::timeout(Duration::from_secs(3), child.wait_with_output()).await?;
    g.0 = None;
    Ok(())
}
pub async fn flag(http: reqwest::Client) -> anyhow::Result<()> {
    let mut task = tokio::spawn(async move { http.get("x").send().await });
    let mut late = false;
    tokio::select! {
        _ = &mut task => {}
        _ = tokio::time::sleep(Duration::from_secs(3)) => { late = true; }
    }
    if late { task.abort(); }
    Ok(())
}
