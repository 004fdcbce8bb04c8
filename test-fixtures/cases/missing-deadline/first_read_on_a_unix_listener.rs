//! A Unix listener is bound with no `await`. Its peers are on this machine, so the untimed read is a note.

use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::net::UnixListener;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let listener = UnixListener::bind("/run/agent.sock")?;
    let (mut first, _) = listener.accept().await?;
    first.read_u32().await?; //~ missing-deadline note

    let (mut second, _) = listener.accept().await?;
    tokio::time::timeout(Duration::from_secs(5), second.read_u32()).await??;
    Ok(())
}
