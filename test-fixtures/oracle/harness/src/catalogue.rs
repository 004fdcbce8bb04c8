//! Every probe, with the protocol that it speaks.

use crate::probe::{Body, Clock, Probe};
use crate::protocols::Protocol;

macro_rules! probe {
    ($protocol:ident, async $module:ident::$name:ident) => {
        probe!(
            $protocol,
            $name,
            Body::Async(|address| {
                Box::pin(async move { probes::$module::$name(address).await.map(drop) })
            })
        )
    };
    ($protocol:ident, $module:ident::$name:ident) => {
        probe!($protocol, $name, Body::Blocking(|address| probes::$module::$name(address).map(drop)))
    };
    ($protocol:ident, $name:ident, $body:expr) => {
        Probe {
            name: stringify!($name),
            protocol: Protocol::$protocol,
            body: $body,
            clock: None,
            timer: None,
        }
    };
}

pub fn probes() -> Vec<Probe> {
    vec![
        probe!(Http, async reqwest_async::reqwest_shortcut),
        probe!(Http, async reqwest_async::reqwest_client_timeout),
        probe!(Http, async reqwest_async::reqwest_request_timeout),
        probe!(Http, async reqwest_async::reqwest_connect_timeout),
        probe!(Http, async reqwest_async::reqwest_keepalive_and_idle_pool),
        probe!(Http, async reqwest_async::reqwest_read_timeout),
        probe!(Http, async reqwest_async::reqwest_timed_send_then_body),
        probe!(Http, async reqwest_async::reqwest_send_and_body_share_a_deadline),
        probe!(Http, async reqwest_async::reqwest_client_in_a_struct),
        probe!(Http, async reqwest_async::reqwest_timer_rebuilt_each_round),
        probe!(Http, reqwest_blocking::blocking_reqwest_default),
        probe!(Http, reqwest_blocking::blocking_reqwest_timeout_none),
        probe!(Http, reqwest_blocking::blocking_reqwest_request_timeout),
        probe!(Http, ureq_agent::ureq_shortcut),
        probe!(Http, ureq_agent::ureq_global_timeout),
        probe!(Http, ureq_agent::ureq_request_timeout),
        probe!(Http, ureq_agent::ureq_limits_up_to_the_headers),
        probe!(Http, async hyper_client::hyper_connect_timeout),
        probe!(Http, async hyper_client::hyper_timed_request_then_body),
        probe!(Http, async hyper_client::hyper_timed_exchange),
        probe!(Grpc, async tonic_client::tonic_default),
        probe!(Grpc, async tonic_client::tonic_connect_timeout),
        probe!(Grpc, async tonic_client::tonic_endpoint_timeout),
        probe!(Grpc, async tonic_client::tonic_request_timeout),
        probe!(Grpc, async tonic_client::tonic_timed_call),
        probe!(WebSocket, websockets::tungstenite_default),
        probe!(WebSocket, websockets::tungstenite_over_a_limited_stream),
        probe!(WebSocket, async websockets::tokio_tungstenite_handshake),
        probe!(WebSocket, async websockets::tokio_tungstenite_timed_handshake_then_read),
        probe!(WebSocket, async websockets::tokio_tungstenite_timed_exchange),
        probe!(Lines, async sockets::socket_timed_connect_then_read),
        probe!(Lines, async sockets::socket_timed_connect_then_upload),
        probe!(Lines, async sockets::socket_raced_with_a_sleep),
        probe!(Lines, async sockets::socket_timeout_of_duration_max),
        probe!(Lines, sockets::std_socket_timeouts),
        probe!(Lines, async sockets::std_socket_timeouts_after_from_std),
        probe!(Http, async tasks::future_timed_in_place),
        probe!(Http, async tasks::task_handle_timed),
        probe!(Http, async tasks::task_handle_raced),
        probe!(Http, async tasks::task_aborted_on_expiry),
        probe!(Http, async tasks::task_aborted_on_drop),
        probe!(Http, async tasks::task_set_dropped),
        probe!(Http, async tasks::blocking_task_aborted_on_expiry),
        probe!(Http, async tasks::blocking_call_in_a_timed_future).with_timer(probes::tasks::PATIENCE),
        probe!(Http, tasks::thread_behind_recv_timeout),
        probe!(Redis, async processes::process_awaited),
        probe!(Redis, async processes::process_output_timed),
        probe!(Redis, async processes::process_wait_timed),
        probe!(Redis, async processes::process_killed_on_drop),
        probe!(Redis, async processes::process_killed_on_expiry),
        probe!(Postgres, async sqlx_postgres::sqlx_pool_connect),
        probe!(Postgres, async sqlx_postgres::sqlx_bare_connect),
        probe!(Postgres, async sqlx_postgres::sqlx_acquire_timeout),
        probe!(Postgres, async sqlx_postgres::sqlx_statement_timeout_as_url_key),
        probe!(Postgres, async sqlx_postgres::sqlx_statement_timeout_in_options),
        probe!(Postgres, async sqlx_postgres::sqlx_statement_timeout_after_connect),
        probe!(Postgres, async sqlx_postgres::sqlx_timed_query),
        probe!(Postgres, async postgres_client::postgres_connect_timeout),
        probe!(Postgres, async postgres_client::postgres_timed_connect_then_query),
        probe!(Postgres, async postgres_client::postgres_statement_timeout),
        probe!(Postgres, async postgres_client::postgres_timed_query),
        probe!(Postgres, async deadpool_pool::deadpool_default_checkout),
        probe!(Postgres, async deadpool_pool::deadpool_wait_timeout),
        probe!(Postgres, async deadpool_pool::deadpool_limited_checkout),
        probe!(Postgres, async deadpool_pool::deadpool_limited_checkout_then_query),
        probe!(Postgres, async deadpool_pool::deadpool_timed_checkout_and_query),
        probe!(Redis, async redis_client::redis_async_default),
        probe!(Redis, async redis_client::redis_0_32_async_default),
        probe!(Redis, async redis_client::redis_async_response_timeout_none),
        probe!(Redis, async redis_client::redis_subscribe),
        probe!(Redis, redis_client::redis_sync_connect_timeout),
        probe!(Redis, redis_client::redis_sync_socket_timeouts),
        probe!(Redis, redis_client::redis_sync_connect_and_socket_timeouts),
        probe!(Http, async budgets::budget_request_and_body).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_request_replaces_client_timeout).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_sequence).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_join).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_race).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_outer_timeout_is_shorter).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_inner_timeouts_are_shorter).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_retry_with_fixed_pause).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_retry_with_doubling_pause).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_retry_with_backon).timed_on(Clock::Paused),
        probe!(Http, async budgets::budget_endless_retry_under_a_timeout).timed_on(Clock::Paused),
        probe!(Http, budgets::budget_blocking_fallback).timed_on(Clock::Real),
    ]
}
