//! Fault: the RPC hides the trait's method of the same name, and has no limit.

use ledger::books_client::BooksClient;
use tonic::transport::{Channel, Endpoint};

mod ledger {
    tonic::include_proto!("ledger");
}

trait Sink {
    async fn append(&mut self, entry: ledger::Entry) -> bool;
}

impl Sink for BooksClient<Channel> {
    async fn append(&mut self, entry: ledger::Entry) -> bool {
        self.clone().append(entry).await.is_ok()
    }
}

#[tokio::main]
async fn main() {
    let channel = Endpoint::from_static("http://127.0.0.1:7001").connect_lazy();
    let _ = BooksClient::new(channel).append(ledger::Entry::default()).await; //~ missing-deadline
}
