//! Fault: the counter is tested on every failure, but passing the limit only makes the log louder.

use std::time::Duration;

use redis::Commands;

#[rustfmt::skip]
pub fn next_ticket(link: &mut redis::Connection) -> u64 {
    for attempt in 1u64.. { //~ unbounded-retry
        match link.incr("ticket", 1) {
            Ok(ticket) => return ticket,
            Err(error) if attempt > 5 => tracing::error!(%error, "still no ticket"),
            Err(error) => tracing::debug!(%error, "no ticket"),
        }
        std::thread::sleep(Duration::from_millis(100));
    }
    unreachable!("the range has no end")
}
