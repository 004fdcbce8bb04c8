//! Fine: the connect and the bind each have a limit, and an unbind has no answer.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
ldap3 = "0.12"
pools = "1"

//- src/lib.rs
use std::time::Duration;

use ldap3::{LdapConnAsync, LdapConnSettings};

pub async fn log_in(url: &str, name: &str, password: &str) -> ldap3::result::Result<()> {
    let settings = LdapConnSettings::new().set_conn_timeout(Duration::from_secs(5));
    let (connection, mut ldap) = LdapConnAsync::with_settings(settings, url).await?;
    ldap3::drive!(connection);
    ldap.with_timeout(Duration::from_secs(5)).simple_bind(name, password).await?;
    ldap.unbind().await
}

pub async fn is_up(url: &str, pool: &pools::Pool) -> bool {
    LdapConnAsync::with_settings(pool.manager().settings.clone(), url).await.is_ok()
}
