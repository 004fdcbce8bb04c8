//! Fine: the name and module are as tonic would make them, but the client is the workspace's own and does no I/O.

mod ledger_client {
    pub struct LedgerClient<T> {
        source: T,
    }

    impl<T: Clone> LedgerClient<T> {
        pub fn new(source: T) -> Self {
            Self { source }
        }

        pub async fn balance(&self, _account: u32) -> T {
            self.source.clone()
        }
    }
}

#[tokio::main]
async fn main() {
    ledger_client::LedgerClient::new(reqwest::Client::new()).balance(1).await;
}
