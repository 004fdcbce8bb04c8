//! Everyday client code, which the harness runs and the linter reads.
//!
//! Each exported function is a probe. A private helper below a probe is part of that probe; helpers that several
//! probes share go above the first one. Nothing here says what the verdict should be.

pub mod budgets;
pub mod deadpool_pool;
pub mod hyper_client;
pub mod postgres_client;
pub mod processes;
pub mod redis_client;
pub mod reqwest_async;
pub mod reqwest_blocking;
pub mod sockets;
pub mod sqlx_postgres;
pub mod tasks;
pub mod tonic_client;
pub mod ureq_agent;
pub mod websockets;
