//! Fault: the connect's limit does not cover the bind.

//- Cargo.toml
[package]
name = "app"
version = "0.1.0"
edition = "2024"

[dependencies]
ldap3 = "0.12"

//- src/lib.rs
use std::time::Duration;

use ldap3::{LdapConnAsync, LdapConnSettings};

pub async fn log_in(url: &str, name: &str, password: &str) -> ldap3::result::Result<()> {
    let settings = LdapConnSettings::new().set_conn_timeout(Duration::from_secs(5));
    let (connection, mut ldap) = LdapConnAsync::with_settings(settings, url).await?;
    ldap3::drive!(connection);
    ldap.simple_bind(name, password).await?; //~ missing-deadline
    ldap.unbind().await
}
