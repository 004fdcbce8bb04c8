//! A private field of another module is no token in hand. In its own module it is one.

//- src/lib.rs
pub mod pool;

use std::time::Duration;

pub async fn report_later(pool: &pool::Pool) {
    tokio::time::sleep(Duration::from_secs(30)).await;
    println!("{} connections", pool.size);
}

//- src/pool.rs
use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub struct Pool {
    pub size: usize,
    stop: CancellationToken,
}

pub async fn reap_later(pool: &Pool) {
    tokio::time::sleep(Duration::from_secs(30)).await; //~ ignored-cancellation
    println!("{} connections", pool.size);
}
