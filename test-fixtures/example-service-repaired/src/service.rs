//! The service layer: places an order, and sends its receipt in the background.

use std::time::Duration;

use reqwest::{Client, Response};
use tokio::time::timeout;

use crate::repository::Orders;

const ORDER_TIMEOUT: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct Shop {
    orders: Orders,
    http: Client,
    receipts_url: String,
}

impl Shop {
    pub fn new(orders: Orders, http: Client, receipts_url: String) -> Self {
        Self { orders, http, receipts_url }
    }

    pub(crate) async fn place_order(&self, cart: i64) -> anyhow::Result<i64> {
        let order = timeout(ORDER_TIMEOUT, self.orders.insert(cart)).await??;
        tokio::spawn(self.clone().send_receipt(order));
        Ok(order)
    }

    async fn send_receipt(self, order: i64) {
        let reply = self.http.post(&self.receipts_url).json(&order).send().await;
        if let Err(error) = reply.and_then(Response::error_for_status) {
            eprintln!("no receipt for order {order}: {error}");
        }
    }
}
