//! Fine: on expiry the child is handed to a helper that kills and reaps it.

use std::time::Duration;

use tokio::process::Child;
use tokio::process::Command;
use tokio::time::timeout;

async fn put_down(child: &mut Child) -> std::io::Result<()> {
    child.start_kill()?;
    child.wait().await.map(drop)
}

pub async fn compile(source: &str) -> anyhow::Result<bool> {
    let mut child = Command::new("compile").arg(source).spawn()?;
    let Ok(status) = timeout(Duration::from_secs(60), child.wait()).await else {
        put_down(&mut child).await?;
        anyhow::bail!("{source} took too long");
    };
    Ok(status?.success())
}
