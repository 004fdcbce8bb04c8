//! Fine: the loop reads on through one reply, and repeats no request.

use std::time::Duration;

use futures::StreamExt;

pub async fn size(response: reqwest::Response) -> usize {
    let (mut chunks, mut size) = (response.bytes_stream(), 0);
    while let Ok(Some(chunk)) = tokio::time::timeout(Duration::from_secs(5), chunks.next()).await {
        match chunk {
            Ok(bytes) => size += bytes.len(),
            Err(error) => eprintln!("{error}"),
        }
    }
    size
}
