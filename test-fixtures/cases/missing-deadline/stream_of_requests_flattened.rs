//! `flatten` runs the requests that a stream yields.

use futures::{stream, FutureExt, Stream, StreamExt, TryFutureExt};
async fn drain(events: impl Stream<Item = u16> + Unpin) {
    let mut batches = events.ready_chunks(10);
    while let Some(_batch) = batches.next().await {}
}
#[tokio::main]
async fn main() {
    let mut events = stream::iter(["http://127.0.0.1:1"])
        .map(|url| {
            reqwest::Client::new()
                .get(url)
                .send() //~ missing-deadline
                .map_ok(|reply| reply.status().as_u16())
                .into_stream()
                .filter_map(|it| async move { it.ok() })
        })
        .flatten()
        .boxed();
    drain(&mut events).await;
}
