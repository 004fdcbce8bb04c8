//! Only the impl for `Fast` is called with no timeout.
use std::{marker::PhantomData, time::Duration};
struct Fast;
struct Slow;
struct Conn<K>(PhantomData<K>);
impl Conn<Slow> {
    async fn open() {
        let _ = reqwest::get("http://slow.test").await;
    }
}
impl Conn<Fast> {
    async fn open() {
        let _ = reqwest::get("http://fast.test").await; //~ missing-deadline
    }
}
#[tokio::main]
async fn main() {
    let _ = tokio::time::timeout(Duration::from_secs(5), Conn::<Slow>::open()).await;
    Conn::<Fast>::open().await;
}
