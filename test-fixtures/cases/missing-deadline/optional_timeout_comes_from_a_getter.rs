//! An opinion: the getter gives a duration if the user has set one.

use std::time::Duration;

pub struct Peer {
    pub options: Option<Options>,
}

pub struct Options {
    pub connect_limit: Duration,
}

impl Peer {
    fn connect_limit(&self) -> Option<Duration> {
        match &self.options {
            Some(options) => Some(options.connect_limit),
            None => None,
        }
    }

    pub async fn dial(&self) -> bool {
        let connect = tokio::net::TcpStream::connect("peer:80"); //~ missing-deadline note
        match self.connect_limit() {
            Some(limit) => tokio::time::timeout(limit, connect).await.is_ok(),
            None => connect.await.is_ok(),
        }
    }
}
