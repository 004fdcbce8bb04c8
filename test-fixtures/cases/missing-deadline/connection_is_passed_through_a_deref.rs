//! A query runs on the connection that its argument derefs to, with that connection's limits.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
anyhow = "1.0.105"
diesel = { version = "2.3", features = ["postgres"] }

//- src/main.rs
use std::ops::{Deref, DerefMut};

use diesel::prelude::*;

mod schema {
    diesel::table! { sessions (id) { id -> BigInt } }
}

struct Database(PgConnection);

impl Deref for Database {
    type Target = PgConnection;

    fn deref(&self) -> &PgConnection {
        &self.0
    }
}

impl DerefMut for Database {
    fn deref_mut(&mut self) -> &mut PgConnection {
        &mut self.0
    }
}

const BARE: &str = "postgres://db/app?connect_timeout=2";
const LIMITED: &str = "postgres://db/app?connect_timeout=2&options=-c%20statement_timeout%3D5s";

fn main() -> anyhow::Result<()> {
    let mut bare = Database(PgConnection::establish(BARE)?);
    schema::sessions::table.select(schema::sessions::id).load::<i64>(&mut *bare)?; //~ missing-deadline

    let mut limited = Database(PgConnection::establish(LIMITED)?);
    schema::sessions::table.select(schema::sessions::id).load::<i64>(&mut *limited)?;
    Ok(())
}
