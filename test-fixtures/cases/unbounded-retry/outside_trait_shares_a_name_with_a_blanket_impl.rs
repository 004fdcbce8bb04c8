//! Fault: `Service::call` is the outside trait's method, and no recursion into the blanket impl.

use tower_service::Service;

pub trait Transport {
    async fn call(&self, request: u32) -> u32;
}

impl<T: Send> Transport for T {
    async fn call(&self, request: u32) -> u32 {
        loop { //~ unbounded-retry
            if let Ok(reply) = Service::call(&mut &*self, request).await {
                return reply;
            }
        }
    }
}
