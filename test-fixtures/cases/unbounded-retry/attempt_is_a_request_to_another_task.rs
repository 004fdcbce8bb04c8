//! An attempt that asks another task and awaits its answer can fail as I/O does.

use backon::{ExponentialBuilder, Retryable};
use tokio::sync::{mpsc, oneshot};

type Queue = mpsc::Sender<oneshot::Sender<bool>>;

async fn submit(queue: &Queue) -> anyhow::Result<()> {
    let (sender, verdict) = oneshot::channel();
    queue.send(sender).await?;
    anyhow::ensure!(verdict.await?, "refused");
    Ok(())
}

pub async fn register(queue: &Queue) -> anyhow::Result<()> {
    (|| submit(queue)).retry(ExponentialBuilder::default().without_max_times()).await //~ unbounded-retry
}

pub async fn announce(queue: &Queue) -> anyhow::Result<()> {
    (|| submit(queue)).retry(ExponentialBuilder::default().with_max_times(3)).await
}
