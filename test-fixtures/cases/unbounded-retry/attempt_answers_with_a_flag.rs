//! Fault: the attempt says "again" in a flag beside its result, and nothing counts.

use std::sync::atomic::{AtomicBool, Ordering};

use sqlx::PgPool;

async fn attempt(db: &PgPool) -> (sqlx::Result<u64>, bool) {
    let clashed = AtomicBool::new(false);
    let outcome = sqlx::query("UPDATE stock SET held = true").execute(db).await;
    clashed.store(outcome.is_err(), Ordering::Relaxed);
    (outcome.map(|it| it.rows_affected()), clashed.load(Ordering::Relaxed))
}

pub async fn hold(db: &PgPool) -> sqlx::Result<u64> {
    let mut repeats = 0;
    loop { //~ unbounded-retry
        let (outcome, again) = attempt(db).await;
        if again {
            repeats += 1;
            continue;
        }
        tracing::debug!(repeats, "held");
        return outcome;
    }
}
