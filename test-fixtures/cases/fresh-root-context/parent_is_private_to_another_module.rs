//! A private field of another module is no parent in hand, unless a method gives it out.

//- src/lib.rs
mod handles;

use tokio_util::sync::CancellationToken;

pub use handles::{Pool, Session};

async fn load(url: &str, token: &CancellationToken) {
    token.run_until_cancelled(reqwest::get(url)).await;
}

pub async fn with_pool(pool: &Pool) {
    load(&pool.url, &CancellationToken::new()).await;
}

pub async fn with_session(session: &Session) {
    load(&session.url, &CancellationToken::new()).await; //~ fresh-root-context
}

//- src/handles.rs
use tokio_util::sync::CancellationToken;

pub struct Pool {
    pub url: String,
    reaper: CancellationToken,
}

impl Pool {
    pub fn close(&self) {
        self.reaper.cancel();
    }
}

pub struct Session {
    pub url: String,
    stop: CancellationToken,
}

impl Session {
    pub fn token(&self) -> &CancellationToken {
        &self.stop
    }
}
