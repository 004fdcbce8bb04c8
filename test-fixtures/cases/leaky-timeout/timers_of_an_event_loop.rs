//! Fine: the idle timer ends the loop, and is no limit on the arm that briefly holds the thread.

use std::time::Duration;

use tokio::sync::mpsc::Receiver;

async fn fade(levels: &mut Receiver<u8>) {
    for _ in 0..levels.recv().await.unwrap_or(0) {
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub async fn play(mut levels: Receiver<u8>, mut tracks: Receiver<String>) {
    let idle = tokio::time::sleep(Duration::from_secs(600));
    tokio::pin!(idle);
    loop {
        tokio::select! {
            () = &mut idle => return,
            () = fade(&mut levels) => {}
            track = tracks.recv() => tracing::info!(?track),
        }
    }
}
