//! A token that its owner cancels is only an opinion when the other lies deep in another part. One that
//! nothing cancels is a fault at any depth.

use tokio_util::sync::CancellationToken;

pub struct Link {
    closed: CancellationToken,
}

pub struct Forwards {
    link: Link,
    stop: Option<tokio_util::sync::DropGuard>,
}

async fn forward(stop: CancellationToken) {
    stop.cancelled().await
}

impl Forwards {
    pub fn start(&mut self) {
        let stop = CancellationToken::new(); //~ fresh-root-context note
        self.stop = Some(stop.clone().drop_guard());
        tokio::spawn(forward(stop));
    }

    pub fn start_for_good(&self) {
        tokio::spawn(forward(CancellationToken::new())); //~ fresh-root-context warning
    }
}
