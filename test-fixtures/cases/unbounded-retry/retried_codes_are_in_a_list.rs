//! Fault: a list says which failures are repeated, and nothing says how often.

use reqwest::{Client, Response, StatusCode};
use tonic::transport::Channel;
use tonic::{Code, Status};

pub mod stock {
    tonic::include_proto!("stock");
}

pub async fn count(mut client: stock::stock_client::StockClient<Channel>) -> Result<stock::Count, Status> {
    loop { //~ unbounded-retry
        let status = match client.get_stock(stock::Query::default()).await {
            Ok(reply) => return Ok(reply.into_inner()),
            Err(status) => status,
        };
        if ![Code::Unavailable, Code::Aborted].contains(&status.code()) {
            return Err(status);
        }
    }
}

pub async fn prices(client: &Client, url: &str, retried: &[Option<StatusCode>]) -> Option<Response> {
    loop { //~ unbounded-retry
        match client.get(url).send().await {
            Ok(reply) => return Some(reply),
            Err(error) => {
                if error.status() == Some(StatusCode::GONE) {
                    return None;
                } else if !retried.contains(&error.status()) {
                    return None;
                }
            }
        }
    }
}
